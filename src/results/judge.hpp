// Decides what a shift in time amounts to, in a comparison of so many cases.
#pragma once

#include "results/compare.hpp"
#include "results/noise.hpp"

namespace gpubench {

class Judge {
 public:
  Judge(double threshold, std::size_t cases);

  double margin(const Shift& shift);  // half the width of its 95% interval
  Verdict verdict_on(const Shift& shift);

  // These two are for a shift that is undecided.
  bool is_likely_slower(const Shift& shift);
  std::string remedy_for(const Shift& shift);

 private:
  // The size that noise alone exceeds with this chance.
  double noise_exceeded_with(double chance, const Shift& shift);

  double threshold_;
  double chance_for_each_;
  std::map<std::pair<double, int>, double> quantiles_;  // each takes microseconds to find
};

}  // namespace gpubench
