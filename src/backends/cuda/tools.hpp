// NVIDIA's programs, other than its compilers. See backend/backend.hpp for what each returns.
#pragma once

#include "backend/backend.hpp"

namespace gpubench::cuda {

std::string disassemble(const Artifact& artifact);

fs::path find_sanitizer();
std::optional<std::string> sanitize(const Words& program);

std::string profile(const Words& program, const Words& options, const fs::path& report);

constexpr std::string_view counters_forbidden =
    "this user may not read the GPU's counters (ERR_NVGPUCTRPERM)\n"
    "  run as root (in a container, with --cap-add SYS_ADMIN), or have the machine's owner\n"
    "  load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0";

}  // namespace gpubench::cuda
