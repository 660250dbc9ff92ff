#pragma once

#include <functional>
#include <vector>

namespace gpubench::cpu {

// The wall time of each of `count` runs, by Google Benchmark. `before_each` is not timed.
std::vector<double> time_runs_us(const std::function<void()>& before_each,
                                 const std::function<void()>& run, int count);

}  // namespace gpubench::cpu
