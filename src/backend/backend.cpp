#include "backend/backend.hpp"

#include <fmt/format.h>

#include "backend/queues.hpp"
#include "support/text.hpp"

namespace gpubench {

const Backend& backend_named(std::string_view name) {
  return backends()[&traits_of(name) - backend_traits().data()];
}

DeviceInfo choose_device(const std::string& choice) {
  const std::string wanted = choice.substr(0, choice.find(':'));
  std::vector<std::string> names;
  for (const Backend& backend : backends()) {
    names.emplace_back(backend.traits.name);
    if (!choice.empty() && wanted != backend.traits.name) continue;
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
  return backend_named(info.backend).open(info);
}

const Queues& queues_of(std::string_view backend) {
  if (const Queues* queues = backend_named(backend).queues) return *queues;
  throw CaseError(Status::skipped, fmt::format("the {} device has no queues", backend));
}

DeviceInfo nominal_device(const std::string& architecture) {
  for (const Backend& backend : backends()) {
    if (backend.nominal == nullptr) continue;
    if (const auto device = backend.nominal(architecture)) return *device;
  }
  throw InputError(fmt::format("--arch {}: give one such as sm_80, sm_90a or cpu", architecture));
}

std::string default_architecture() {
  return backend_named("cuda").toolchain != nullptr ? "sm_90a" : "cpu";
}

bool under_profiler() {
  return std::ranges::any_of(backends(), [](const Backend& backend) {
    return std::ranges::any_of(backend.tool_variables, [](const char* name) {
      return environment_variable(name).has_value();
    });
  });
}

}  // namespace gpubench
