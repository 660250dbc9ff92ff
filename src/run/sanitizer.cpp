#include "run/sanitizer.hpp"

#include "backend/backend.hpp"
#include "measure/measurer.hpp"
#include "support/json.hpp"

namespace gpubench {

const Sanitizer& sanitizer_of(const DeviceInfo& device) {
  const auto& sanitizer = backend_named(device.backend).sanitizer;
  if (sanitizer) return *sanitizer;
  throw InputError("--sanitize: " + device.id + " has no sanitizer; leave it out");
}

std::optional<std::string> sanitize(const Request& request, const DeviceInfo& device) {
  const TemporaryFile saved(".request");
  std::string bytes;
  Json::to_cbor(Json(request), bytes);
  replace_file(saved.path(), bytes);
  try {
    return sanitizer_of(device).watch({own_executable(), "replay", saved.path(), device.id});
  } catch (const EnvironmentError& error) {
    throw EnvironmentError(case_name(request.record) + ": " + error.what());
  }
}

void replay(const fs::path& request_file, const std::string& device_choice) {
  const DeviceInfo info = choose_device(device_choice);
  const std::unique_ptr<Device> device = open_device(info);
  Measurer(*device, info, [](const Step& /*step*/) {
  }).run_unguarded(Json::from_cbor(read_file(request_file)).get<Request>());
}

}  // namespace gpubench
