// Other tools that watch this process.
#pragma once

#include <string_view>

namespace gpubench {

// Under ncu, nsys or compute-sanitizer, times mean nothing and any step may take minutes.
bool under_profiler();

constexpr std::string_view counters_forbidden =
    "this user may not read the GPU's counters (ERR_NVGPUCTRPERM)\n"
    "  run as root (in a container, with --cap-add SYS_ADMIN), or have the machine's owner load "
    "the\n"
    "  nvidia module with NVreg_RestrictProfilingToAdminUsers=0";

}  // namespace gpubench
