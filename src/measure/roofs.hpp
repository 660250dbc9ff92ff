// Measures a device's roofs. Each is an ordinary suite in configs/roofs/, whose problem bears the
// roof's name; the roof is the rate of the fastest sample among its cases.
#pragma once

#include "measure/bench.hpp"

namespace gpubench {

enum class RoofSource : std::uint8_t { cached, fresh, none };
constexpr auto names_of(RoofSource /*tag*/) { return std::array{"cached", "fresh", "none"}; }

using RoofFilter = std::function<bool(const std::string& roof)>;
RoofFilter every_roof();
RoofFilter roofs_needed_by(const Plan& plan, const DeviceInfo& device, bool with_counters);

class RoofSurvey {
 public:
  // Starts compiling for the wanted roofs that are not cached.
  RoofSurvey(Bench& bench, RoofSource source, const RoofFilter& wanted,
             std::function<void(const std::string& roof)> on_each);

  // Measures those, and gives all to the bench.
  void finish();

  // A roof can have been measured at a bad moment: other machines' traffic halves a shared host
  // link, and NVML does not show it. So a roof that a record has passed is measured once more,
  // and the higher rate stands. Returns whether there was such a roof.
  bool review(std::span<const Record> records);

 private:
  void plan(const RoofFilter& wanted);
  void note(const Record& record);

  Bench* bench_;
  std::function<void(const std::string&)> on_each_;
  Roofs roofs_;
  std::vector<Suite> suites_;
  Plan missing_;
};

}  // namespace gpubench
