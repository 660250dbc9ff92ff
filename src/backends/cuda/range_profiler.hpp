// Hardware counters, through CUPTI's range profiler.
#pragma once

#include <functional>

#include "backends/cuda/metrics.hpp"

namespace gpubench::cuda {

// The hardware counts a few things at a time, so both functions are called once for each pass.
// Only `run` is counted; it must leave the device idle.
Counters read_counters(const std::function<void()>& set_stage, const std::function<void()>& run);

// PC sampling needs the same hardware.
void release_counters();

}  // namespace gpubench::cuda
