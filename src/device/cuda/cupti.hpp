// Hardware counters, through CUPTI's range profiler. Throws EnvironmentError with the remedy where
// they cannot be had.
#pragma once

#include <functional>

#include "device/cuda/metrics.hpp"

namespace gpubench::cuda {

// The hardware counts a few things at a time, so both functions are called once for each pass.
// Only `run` is counted; it must leave the device idle.
Counters read_counters(const std::function<void()>& set_stage, const std::function<void()>& run);

// From the first reading on, CUPTI holds pointers into every module that it has seen.
bool counters_were_read();

}  // namespace gpubench::cuda
