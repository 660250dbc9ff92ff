#include "cli/environment.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include "device/backends.hpp"
#include "support/files.hpp"

namespace gpubench {

std::map<std::string, std::string> describe_environment() {
  utsname system{};
  ::uname(&system);
  std::map<std::string, std::string> environment = {
      {"gpubench", GPUBENCH_VERSION},
      {"date", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
      {"system", fmt::format("{} {}", system.sysname, system.machine)},
      {"cpu", choose_device("cpu").name}};
  for (const char* name :
       {"CUDA_LAUNCH_BLOCKING", "CUDA_MODULE_LOADING", "CUDA_DEVICE_MAX_CONNECTIONS",
        "NVIDIA_TF32_OVERRIDE", "OMP_NUM_THREADS", "OPENBLAS_CORETYPE"}) {
    if (const auto value = environment_variable(name)) environment[name] = *value;
  }
  return environment;
}

}  // namespace gpubench
