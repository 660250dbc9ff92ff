// What each instruction does, counted by a patched copy of the code that CUPTI runs in its place.
#pragma once

#include <functional>
#include <span>

#include "backends/cuda/instruction.hpp"

namespace gpubench::cuda {

// Metrics are named without their "smsp__sass_". Those that the chip lacks are left out. `run` is
// called once, and must leave the device idle.
InstructionProfile count_instructions(std::span<const std::string_view> metrics,
                                      const std::function<void()>& run);

}  // namespace gpubench::cuda
