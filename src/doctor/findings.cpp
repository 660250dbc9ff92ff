#include "doctor/findings.hpp"

#include <fmt/format.h>

#include "render/run_table.hpp"
#include "support/profiler.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct Part {
  const char* name;
  bool gpu_needs_it;
  const char* remedy;
};

constexpr std::array<Part, 10> parts = {{
    {"toolkit", true,
     "kernels are compiled when they run; install the CUDA Toolkit, or set CUDA_HOME"},
    {"nvrtc", true, "install cuda-nvrtc; if it is installed, add its folder to LD_LIBRARY_PATH"},
    {"nvcc", false, "for files with host code, and init; install cuda-nvcc"},
    {"c++", false, "for nvcc, and for host variants; install g++"},
    {"cublas", false,
     "for the cublas variants; install libcublas, or add its folder to LD_LIBRARY_PATH"},
    {"openblas", false, "for the openblas variants; install libopenblas0"},
    {"cupti", false, "for --counters; install cuda-cupti, or add its folder to LD_LIBRARY_PATH"},
    {"ncu", false, "for profile; install nsight-compute"},
    {"nsys", false, "for timelines; install nsight-systems"},
    {"compute-sanitizer", false, "for --sanitize; install cuda-sanitizer"},
}};

Finding on_device(const DeviceInfo& device, const std::vector<int>& supported) {
  const std::string text = describe_device(device);
  if (device.backend != "cuda" || supported.empty() ||
      contains(supported, device.compute_capability)) {
    return {"device", Health::ok, text};
  }
  const int oldest = std::ranges::min(supported);
  return {"device", Health::fault,
          device.compute_capability < oldest
              ? fmt::format("{}\nthis toolkit has dropped it, and starts at sm_{}; build and run "
                            "with an older one",
                            text, oldest)
              : text + "\nthis toolkit does not know it yet; install a newer one"};
}

}  // namespace

std::vector<Finding> findings_on(const Machine& machine) {
  std::vector<Finding> findings;
  for (const DeviceInfo& device : machine.devices)
    findings.push_back(on_device(device, machine.nvrtc_capabilities));

  const cuda::DriverFacts& driver = machine.driver;
  const bool cuda_works = !machine.why_no_devices.contains("cuda");
  if (cuda_works) {
    findings.push_back({"cuda", Health::ok,
                        fmt::format("the driver has CUDA {}; gpubench was built with {}",
                                    cuda::version_text(driver.driver_version),
                                    cuda::version_text(driver.runtime_version))});
  } else {
    findings.push_back(
        {"cuda", driver.has_gpu() ? Health::fault : Health::note, cuda::why_no_gpu(driver)});
  }
  for (const auto& [backend, reason] : machine.why_no_devices) {
    if (backend != "cuda") findings.push_back({backend, Health::note, reason});
  }

  for (const auto& [name, gpu_needs_it, remedy] : parts) {
    if (machine.found.contains(name)) {
      findings.push_back({name, Health::ok, machine.found.at(name)});
    } else {
      findings.push_back({name, gpu_needs_it && driver.has_gpu() ? Health::fault : Health::note,
                          std::string("not found: ") + remedy});
    }
  }
  if (cuda_works) {
    const bool forbidden = machine.counters_need_root && !machine.is_root;
    findings.push_back({"counters", forbidden ? Health::note : Health::ok,
                        std::string(forbidden ? counters_forbidden : "this user may read them")});
  }
  findings.push_back(
      {"kernel", machine.trial_failure ? Health::fault : Health::ok,
       machine.trial_failure.value_or("one was run and verified on " + machine.trial_device)});
  return findings;
}

}  // namespace gpubench
