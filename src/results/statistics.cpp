#include "results/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace gpubench {

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double t_exceeded_with(double probability, double degrees_of_freedom) {
  return quantile(complement(boost::math::students_t(degrees_of_freedom), probability));
}

double margin_of_mean(double deviation, double count) {
  if (count < 2) return std::numeric_limits<double>::infinity();
  return t_exceeded_with(0.025, count - 1) * deviation / std::sqrt(count);
}

Estimate interquartile_mean(std::span<const double> samples) {
  if (samples.size() < 2) {
    return {samples.empty() ? 0 : samples.front(), std::numeric_limits<double>::infinity()};
  }
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  const std::size_t trimmed = sorted.size() / 4;
  const auto middle = std::span(sorted).subspan(trimmed, sorted.size() - 2 * trimmed);
  const double value = mean(middle);

  for (double& sample : sorted) sample = std::clamp(sample, middle.front(), middle.back());
  const double centre = mean(sorted);
  double squares = 0;
  for (const double sample : sorted) squares += (sample - centre) * (sample - centre);
  const auto kept = static_cast<double>(middle.size());
  return {value, margin_of_mean(std::sqrt(squares / (kept - 1)), kept)};
}

}  // namespace gpubench
