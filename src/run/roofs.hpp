// Measures a device's roofs. Each is an ordinary suite in configs/roofs/, whose problem bears the
// roof's name; the roof is the rate of the fastest sample among its cases. The streaming curve is
// one too, in configs/curve/, of which a run measures only the points around its own cases.
#pragma once

#include "results/run.hpp"
#include "run/case_runner.hpp"

namespace gpubench {

enum class RoofSource : std::uint8_t { cached, fresh, none };
constexpr auto names_of(RoofSource /*tag*/) { return std::array{"cached", "fresh", "none"}; }

using RoofFilter = std::function<bool(const std::string& roof)>;

struct WantedRoofs {
  RoofFilter has_roof;
  CacheState cache = CacheState::cold;
  std::optional<std::vector<Traffic>> curve_at;  // nothing for the whole curve
};
WantedRoofs every_roof();
WantedRoofs roofs_needed_by(const Plan& plan, const DeviceInfo& device, const Settings& settings);

class RoofSurvey {
 public:
  // Starts compiling for the wanted roofs that are not cached.
  RoofSurvey(CaseRunner& runner, RoofSource source, const WantedRoofs& wanted,
             std::function<void(const std::string& roof)> on_each);

  // Measures those, and gives all to the runner.
  void finish();

  // A roof can have been measured at a bad moment: other machines' traffic halves a shared host
  // link, and NVML does not show it. So a roof that a record has passed is measured once more,
  // and the higher rate stands; likewise the curve. Returns whether there was such a record.
  bool review(std::span<const Record> records);

 private:
  void plan(const WantedRoofs& wanted, std::span<const StreamingPoint> known);
  void measure(const Plan& plan, Method method, void (RoofSurvey::*note)(const Record&));
  void note_roof(const Record& record);
  void note_point(const Record& record);

  CaseRunner* runner_;
  std::function<void(const std::string&)> on_each_;
  Roofs roofs_;
  std::vector<Suite> suites_;
  std::vector<Suite> curve_suites_;
  Plan missing_;
  Plan missing_points_;
  std::vector<StreamingPoint> wanted_points_;  // the cache may hold many more
  CacheState curve_cache_;
};

}  // namespace gpubench
