#pragma once

#include "backend/toolchain.hpp"

namespace gpubench::cuda {

// To a cubin. Throws CaseError with NVRTC's log, or EnvironmentError if there is no NVRTC.
CompilerOutput run_nvrtc(const std::string& source, std::vector<std::string> options);

std::string nvrtc_version();  // "13.0"

}  // namespace gpubench::cuda
