// The order in which to try configurations when there is no time for all of them.
#pragma once

#include <random>

#include "suite/plan.hpp"

namespace gpubench {

class Search {
 public:
  Search(std::span<const Configuration> space, std::uint64_t seed);

  // Up to `count` untried ones: half the nearest to `best`, if there is one yet; the rest at
  // random.
  std::vector<const Configuration*> next(std::size_t count, const Configuration* best);

 private:
  // How many steps along the knobs' lists of values lie between the two.
  std::size_t distance(const Configuration& a, const Configuration& b) const;

  std::vector<const Configuration*> untried_;           // shuffled
  std::vector<std::map<Value, std::ptrdiff_t>> ranks_;  // for each knob
};

}  // namespace gpubench
