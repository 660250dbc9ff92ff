// Where the warps stand and why, sampled by the hardware. The code runs unchanged.
#pragma once

#include <functional>

#include "backends/cuda/instruction.hpp"

namespace gpubench::cuda {

// Calls `queue_run` often enough for a profile. `run_cycles` is about how long each takes.
InstructionProfile sample_stalls(const std::function<void()>& queue_run, double run_cycles);

// The range profiler needs the same hardware.
void release_sampler();

}  // namespace gpubench::cuda
