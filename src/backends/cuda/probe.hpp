// Finds a kernel's symbol and parameters in what the compiler made, whichever compiler it was.
#pragma once

#include "backend/toolchain.hpp"

namespace gpubench::cuda {

// The build's translation unit, with lines that instantiate its kernel and describe it.
std::string probed_unit(const Build& build);
Artifact describe_probed(const Build& build, const CompilerOutput& output);

// A ready cubin or PTX has no probe: the kernel is found by name, and its parameters by size.
Artifact describe_ready(const Build& build, const CompilerOutput& output, std::string_view ptx);

}  // namespace gpubench::cuda
