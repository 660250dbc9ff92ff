#pragma once

#include "backend/device.hpp"

namespace gpubench::cpu {

// The wall time of each of `count` runs, by Google Benchmark.
std::vector<double> time_runs_us(const TimedWork& work, int count);

}  // namespace gpubench::cpu
