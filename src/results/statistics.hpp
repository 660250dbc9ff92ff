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

// Of the 95% interval around a plain mean. Infinite for fewer than two samples.
double margin_of_mean(double deviation, double count);

// The value that Student's t exceeds with this probability.
double t_exceeded_with(double probability, double degrees_of_freedom);

double mean(std::span<const double> values);

}  // namespace gpubench
