#include "measure/sanitizer.hpp"

#include <fmt/format.h>

#include <sstream>

#include "compile/traits.hpp"
#include "device/backends.hpp"
#include "measure/examiner.hpp"
#include "support/json.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Down to the first error's host backtrace, which is gpubench's own and of no interest.
std::string first_report(const std::string& output) {
  constexpr std::string_view prefix = "========= ";
  std::vector<std::string> kept;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(prefix) || line.ends_with("COMPUTE-SANITIZER")) continue;
    line.erase(0, prefix.size());
    if (line.empty() || line.find("host backtrace") != std::string::npos) break;
    kept.push_back(line);
  }
  return join(kept, "\n");
}

}  // namespace

fs::path find_sanitizer(const DeviceInfo& device) {
  const auto find = traits_of(device.backend).sanitizer;
  if (find == nullptr)
    throw InputError("--sanitize needs a CUDA device; leave it out on " + device.id);
  return find();
}

std::optional<std::string> sanitize(const Request& request, const DeviceInfo& device) {
  const TemporaryFile saved(".request");
  std::string bytes;
  Json::to_cbor(Json(request), bytes);
  replace_file(saved.path(), bytes);
  for (const std::string tool : {"memcheck", "racecheck"}) {
    std::vector<std::string> command = {find_sanitizer(device),
                                        "--tool",
                                        tool,
                                        "--error-exitcode",
                                        "1",
                                        "--print-limit",
                                        "1",
                                        "--kernel-name-exclude",
                                        "kns=gpubench_"};
    // Libraries probe with calls that fail. Padding keeps a stray read out of the next buffer.
    if (tool == "memcheck")
      command.insert(command.end(), {"--report-api-errors", "no", "--padding", "65536"});
    command.insert(command.end(), {own_executable(), "replay", saved.path(), device.id});
    const ProgramResult result = run_program(command);
    throw_if_interrupted();
    if (result.succeeded) continue;
    const std::string report = first_report(result.output);
    if (report.empty() || (report.starts_with("Error:") && !report.starts_with("Error: Race"))) {
      throw EnvironmentError(fmt::format("compute-sanitizer could not run {}:\n{}",
                                         case_name(request.record), result.output));
    }
    return fmt::format("{}: {}", tool, report);
  }
  return std::nullopt;
}

void replay(const fs::path& request_file, const std::string& device_choice) {
  const DeviceInfo info = choose_device(device_choice);
  const std::unique_ptr<Device> device = open_device(info);
  Examiner(*device, info, [](const Step& /*step*/) {
  }).run_unguarded(Json::from_cbor(read_file(request_file)).get<Request>());
}

}  // namespace gpubench
