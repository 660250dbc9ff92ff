#include "cli/environment.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include "backend/backend.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {

std::map<std::string, std::string> describe_environment() {
  utsname system{};
  ::uname(&system);
  std::map<std::string, std::string> environment = {
      {"gpubench", GPUBENCH_VERSION},
      {"date", current_time("%FT%TZ", Zone::utc)},
      {"system", fmt::format("{} {}", system.sysname, system.machine)},
      {"cpu", choose_device("cpu").name}};
  for (const Backend& backend : backends()) {
    for (const char* name : backend.timing_variables) {
      if (const auto value = environment_variable(name)) environment[name] = *value;
    }
  }
  return environment;
}

}  // namespace gpubench
