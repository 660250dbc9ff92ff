#include "backends/cuda/installation.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "backends/cuda/cuda.hpp"
#include "backends/cuda/toolkit.hpp"
#include "backends/cuda/tools.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {
namespace {

std::string find_toolkit(const char* /*name*/) { return toolkit_root(); }
std::string find_program(const char* name) { return required_tool(name, ""); }
std::string find_library(const char* name) {
  const std::string file = toolkit_library(name);
  return Library(file) ? file : "";
}

struct Part {
  const char* name;
  std::string (*find)(const char* name);  // gives "", or throws EnvironmentError, if it is missing
  bool gpu_needs_it;
  const char* remedy;
};

constexpr std::array<Part, 8> parts = {{
    {"toolkit", find_toolkit, true,
     "kernels are compiled when they run; install the CUDA Toolkit, or set CUDA_HOME"},
    {"nvrtc", find_library, true,
     "install cuda-nvrtc; if it is installed, add its folder to LD_LIBRARY_PATH"},
    {"nvcc", find_program, false, "for files with host code, and init; install cuda-nvcc"},
    {"cublas", find_library, false,
     "for the cublas variants; install libcublas, or add its folder to LD_LIBRARY_PATH"},
    {"cupti", find_library, false,
     "for --counters; install cuda-cupti, or add its folder to LD_LIBRARY_PATH"},
    {"ncu", find_program, false, "for profile; install nsight-compute"},
    {"nsys", find_program, false, "for timelines; install nsight-systems"},
    {"compute-sanitizer", find_program, false, "for --sanitize; install cuda-sanitizer"},
}};

std::string place_of(const Part& part) {
  try {
    return part.find(part.name);
  } catch (const EnvironmentError&) {
    return "";
  }
}

std::vector<int> capabilities_of(const Library& nvrtc) {
  int count = 0;
  nvrtc.function<int(int*)>("nvrtcGetNumSupportedArchs")(&count);
  std::vector<int> capabilities(count);
  nvrtc.function<int(int*)>("nvrtcGetSupportedArchs")(capabilities.data());
  return capabilities;
}

Finding on_driver(const Installation& installation) {
  const DriverFacts& driver = installation.driver;
  if (installation.devices.empty())
    return {"cuda", driver.has_gpu() ? Health::fault : Health::note, why_no_gpu(driver)};
  return {"cuda", Health::ok,
          fmt::format("the driver has CUDA {}; gpubench was built with {}",
                      version_text(driver.driver_version), version_text(driver.runtime_version))};
}

Finding on_unsupported(const DeviceInfo& device, int oldest) {
  return {device.id, Health::fault,
          device.compute_capability < oldest
              ? fmt::format("this toolkit has dropped it, and starts at sm_{}; build and run with "
                            "an older one",
                            oldest)
              : "this toolkit does not know it yet; install a newer one"};
}

}  // namespace

std::vector<Finding> findings_on(const Installation& installation) {
  std::vector<Finding> findings = {on_driver(installation)};
  const std::vector<int>& supported = installation.nvrtc_capabilities;
  for (const DeviceInfo& device : installation.devices) {
    if (!supported.empty() && !contains(supported, device.compute_capability))
      findings.push_back(on_unsupported(device, std::ranges::min(supported)));
  }
  for (const Part& part : parts) {
    const auto found = installation.found.find(part.name);
    findings.push_back(finding_on_part(
        part.name, found == installation.found.end() ? "" : found->second, part.remedy,
        part.gpu_needs_it && installation.driver.has_gpu() ? Health::fault : Health::note));
  }
  if (installation.devices.empty()) return findings;
  const bool forbidden = installation.counters_need_root && !installation.is_root;
  findings.push_back({"counters", forbidden ? Health::note : Health::ok,
                      std::string(forbidden ? counters_forbidden : "this user may read them")});
  return findings;
}

Checkup check_up(const Discovery& discovery) {
  Installation installation{driver_facts(), discovery.devices};
  for (const Part& part : parts) {
    if (const std::string place = place_of(part); !place.empty())
      installation.found[part.name] = place;
  }
  if (installation.found.contains("nvrtc"))
    installation.nvrtc_capabilities = capabilities_of(Library(installation.found.at("nvrtc")));
  const std::string parameters = try_read_file("/proc/driver/nvidia/params").value_or("");
  installation.counters_need_root = parameters.find("RmProfilingAdminOnly: 1") != std::string::npos;
  installation.is_root = ::geteuid() == 0;
  return {findings_on(installation), installation};
}

}  // namespace gpubench::cuda
