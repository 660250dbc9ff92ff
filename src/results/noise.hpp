// How far a case's time moves from one process to the next, and what a change means against that.
// All of it works on the logarithm of time, so that sizes are fractions.
#pragma once

#include <unordered_map>

#include "results/pairing.hpp"

namespace gpubench {

struct Shift {
  double size = 0;
  double clock = 0;          // the change in the device's clock
  double deviation = 0;      // of one process's time
  double lasting_error = 0;  // which repeats do not average away
  std::size_t runs_before = 0;
  std::size_t runs_after = 0;
  int assumed_weight = 0;  // in degrees of freedom
  // From the base's slowest repetition to the new side's fastest, if there are enough to tell.
  std::optional<double> least_gap;

  // What `size` would have been at one clock, which may govern none of the time or all of it.
  std::array<double, 2> bounds() const;
  int degrees_of_freedom() const;
  double standard_error() const;  // of `size`
};

class NoiseModel {
 public:
  NoiseModel() = default;  // in which no case is doubted for the scatter of another
  NoiseModel(std::span<const Run> before, std::span<const Run> after);

  // Neither side may be empty, and every record must be timed.
  Shift estimate_shift(std::span<const Repeat> before, std::span<const Repeat> after) const;

  // Runs whose own samples show that other work was competing for the host.
  std::size_t busy_runs() const;

 private:
  double assumed_deviation(Repeat repeat) const;
  double unrest_around(Repeat repeat) const;
  double lasting_error(std::span<const Repeat> before, std::span<const Repeat> after) const;

  std::unordered_map<const Run*, double> unrest_;
};

double geometric_mean_us(std::span<const Repeat> repeats);

}  // namespace gpubench
