// How far a run has come, and how long the rest should take.
#pragma once

#include <unordered_set>

#include "suite/plan.hpp"
#include "support/channel.hpp"

namespace gpubench {

// Expects a case to cost a fixed overhead, plus a multiple of the least time that the roofs allow
// it. Both are learnt as the run goes, the multiple for each variant.
class Progress {
 public:
  Progress(const Plan& plan, const DeviceInfo& device, std::optional<double> budget_seconds);

  std::string starting(const Workload& workload, const Configuration& configuration);
  void finished(const Record& record);

 private:
  struct Remainder {
    double least_seconds = 0;
    double multiple = 25;  // seven runs, with rests, at two thirds of the roof
  };

  double least_seconds(const Record& record) const;
  double seconds_left() const;

  const DeviceInfo* device_;
  std::optional<double> budget_seconds_;
  std::size_t total_ = 0;
  std::unordered_set<const Configuration*> begun_;
  std::map<std::pair<std::string, std::string>, Remainder> variants_;
  double overhead_seconds_ = 0.02;
  Clock::time_point run_start_ = Clock::now();
  Clock::time_point case_start_;
};

}  // namespace gpubench
