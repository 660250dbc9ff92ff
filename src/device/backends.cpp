#include "device/backends.hpp"

#include <fmt/format.h>

#include <regex>

#include "device/cpu/cpu.hpp"
#include "device/cuda/cuda.hpp"
#include "device/opencl/opencl.hpp"
#include "device/queues.hpp"
#include "support/text.hpp"

namespace gpubench {

std::span<const Backend> backends() {
  static constexpr std::array all = {Backend{"cuda", cuda::discover, cuda::open},
                                     Backend{"opencl", opencl::discover, opencl::open},
                                     Backend{"cpu", cpu::discover, cpu::open}};
  return all;
}

DeviceInfo choose_device(const std::string& choice) {
  const std::string wanted = choice.substr(0, choice.find(':'));
  std::vector<std::string> names;
  for (const Backend& backend : backends()) {
    names.emplace_back(backend.name);
    if (!choice.empty() && wanted != backend.name) continue;
    Discovery found = backend.discover();
    // A processor that poses as a GPU, as under PoCL, is used only when asked for.
    if (choice.empty() && &backend != &backends().back())
      std::erase_if(found.devices, [](const DeviceInfo& device) { return !device.is_gpu; });
    if (found.devices.empty() && choice.empty() && !found.broken) continue;
    if (found.devices.empty()) {
      throw EnvironmentError(found.why_none + "\n  to measure the CPU instead, pass --device cpu");
    }
    std::vector<std::string> ids;
    for (const DeviceInfo& device : found.devices) {
      if (choice == wanted || choice == device.id) return device;
      ids.push_back(device.id);
    }
    throw InputError("--device: " + unknown_name("device", choice, ids));
  }
  throw InputError("--device: " + unknown_name("device", choice, names));
}

std::unique_ptr<Device> open_device(const DeviceInfo& info) {
  return std::ranges::find(backends(), info.backend, &Backend::name)->open(info);
}

const Queues& queues_of(std::string_view backend) {
#ifdef GPUBENCH_WITH_CUDA
  if (backend == "cuda") return cuda::queues;
#endif
  if (backend == "opencl") return opencl::queues;
  throw CaseError(Status::skipped, fmt::format("the {} device has no queues", backend));
}

DeviceInfo nominal_device(const std::string& architecture) {
  if (architecture == "cpu") return choose_device("cpu");
  std::smatch match;
  if (!std::regex_match(architecture, match, std::regex(R"(sm_(\d{2,3})[af]?)"))) {
    throw InputError(fmt::format("--arch {}: give one such as sm_80, sm_90a or cpu", architecture));
  }
  // Sizes matter only to expressions; these are an H100's.
  DeviceInfo device;
  device.id = device.name = device.architecture = architecture;
  device.backend = "cuda";
  device.is_gpu = true;
  device.compute_capability = std::stoi(match[1]);
  device.sm_count = 132;
  device.memory_bytes = std::int64_t{80} << 30;
  device.max_threads_per_block = 1024;
  device.max_shared_bytes = std::int64_t{227} << 10;
  device.caches = {{"l2", std::int64_t{50} << 20}};
  return device;
}

}  // namespace gpubench
