// Devices of one model should take the same time.
#pragma once

#include "results/run.hpp"

namespace gpubench {

struct Laggard {
  std::size_t device;
  double slowdown;  // the median over its cases, against the median of its twins
  std::size_t cases;
};

std::vector<Laggard> find_laggards(const Run& run);

}  // namespace gpubench
