// Decides when a case has enough samples, on every device.
#pragma once

#include "backend/device.hpp"

namespace gpubench {

struct Batch {
  Spans spans;
  double seconds = 0;  // on the wall, with any rests
};
using TakeBatch = std::function<Batch(int count)>;

struct Timing {
  double time_us = 0;
  double margin_us = 0;
  double floor_us = 0;
  std::optional<double> clock_mhz;
  std::optional<double> host_us;
  bool waits_for_host = false;
  std::vector<double> samples_us;
  StopReason stopped = StopReason::precise;
  double seconds = 0;
};

// `guess_us` only sizes the first batch.
Timing sample(const TakeBatch& take, const SamplingRule& rule, double guess_us);

}  // namespace gpubench
