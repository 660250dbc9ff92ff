// Measures a device's roofs. Each is an ordinary suite in configs/roofs/, whose problem bears the
// roof's name; the roof is the best rate among its cases.
#pragma once

#include "measure/bench.hpp"

namespace gpubench {

enum class RoofSource : std::uint8_t { cached, fresh, none };
constexpr auto names_of(RoofSource /*tag*/) { return std::array{"cached", "fresh", "none"}; }

class RoofSurvey {
 public:
  // Starts compiling for the roofs that `plan` will be placed under; without a plan, for all.
  RoofSurvey(Bench& bench, RoofSource source, const Plan* plan);

  // Measures those that are not cached, and gives all to the bench.
  void finish(const std::function<void(const std::string& roof)>& on_each);

 private:
  void note(const Record& record);

  Bench* bench_;
  Roofs roofs_;
  std::vector<Suite> suites_;
  Plan missing_;
};

}  // namespace gpubench
