// How far a case's time moves from one process to the next, and what a change means against that.
// All of it works on the logarithm of time, so that sizes are fractions.
#pragma once

#include "results/pairing.hpp"

namespace gpubench {

struct Shift {
  double before_us = 0;
  double after_us = 0;
  double deviation = 0;  // of one process's time
  double error = 0;      // the standard error of size()
  int degrees_of_freedom = 0;

  double size() const;
};

// Neither side may be empty, and every record must be timed.
Shift estimate_shift(std::span<const Repeat> before, std::span<const Repeat> after);

double geometric_mean_us(std::span<const Repeat> repeats);

// Why the time is less certain than the device's usually are, or nothing.
std::optional<std::string> disturbance_of(const Record& record);

}  // namespace gpubench
