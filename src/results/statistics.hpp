// From samples to an estimate.
#pragma once

#include <span>

namespace gpubench {

struct Estimate {
  double value = 0;
  double margin = 0;  // half the width of its 95% interval
};

// The mean of the middle half: as deaf to outliers as a median, but not tied to the timer's ticks.
// The interval is Tukey and McLaughlin's, from the winsorised variance. One sample has an
// infinite margin.
Estimate interquartile_mean(std::span<const double> samples);

}  // namespace gpubench
