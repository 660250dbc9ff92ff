// Profiles work by source line, through CUPTI.
#pragma once

#include <functional>

#include "results/source_line.hpp"

namespace gpubench::cuda {

// From now on, keeps a map of each module that is loaded, by whomever.
void watch_modules();

// `queue_stage` goes before each run; the two together take about `cycles`.
std::vector<SourceLine> profile_lines(const std::function<void()>& queue_stage,
                                      const std::function<void()>& queue_run, double cycles);

}  // namespace gpubench::cuda
