#include "support/profiler.hpp"

#include <algorithm>
#include <array>

#include "support/files.hpp"

namespace gpubench {

bool under_profiler() {
  constexpr std::array set_by_the_tools = {
      "NV_COMPUTE_PROFILER_PERFWORKS_DIR", "NSYS_PROFILING_SESSION_ID",
      "NV_SANITIZER_INJECTION_PORT_BASE", "CUDA_INJECTION64_PATH"};
  return std::ranges::any_of(
      set_by_the_tools, [](const char* name) { return environment_variable(name).has_value(); });
}

}  // namespace gpubench
