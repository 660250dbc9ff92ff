#include "run/progress.hpp"

#include <fmt/format.h>

#include <cmath>

#include "results/roofline.hpp"

namespace gpubench {

Progress::Progress(const Plan& plan, const DeviceInfo& device, std::optional<double> budget_seconds)
    : device_(&device), budget_seconds_(budget_seconds), total_(count_cases(plan)) {
  for (const Workload& workload : plan) {
    for (const Configuration& one : workload.cases) {
      if (!one.skip_reason.empty()) continue;
      const Record record = blank_record(workload, one);
      variants_[{record.problem, record.variant}].least_seconds += least_seconds(record);
    }
  }
}

double Progress::least_seconds(const Record& record) const {
  return ceiling_of(record, *device_).value_or(Ceiling{"", 0}).least_time_us / 1e6;
}

double Progress::seconds_left() const {
  double seconds = overhead_seconds_ * static_cast<double>(total_ - begun_.size());
  for (const auto& [name, remainder] : variants_)
    seconds += remainder.least_seconds * remainder.multiple;
  if (budget_seconds_) seconds = std::min(seconds, *budget_seconds_ - seconds_since(run_start_));
  return std::max(1.0, std::round(seconds));
}

std::string Progress::starting(const Workload& workload, const Configuration& configuration) {
  const Record record = blank_record(workload, configuration);
  const double left = seconds_left();
  if (begun_.insert(&configuration).second && configuration.skip_reason.empty()) {
    variants_[{record.problem, record.variant}].least_seconds -= least_seconds(record);
  }
  case_start_ = Clock::now();
  return fmt::format("[{}/{}, about {} s left] {}", begun_.size(), total_, left, case_name(record));
}

void Progress::finished(const Record& record) {
  if (!record.time_us) return;
  const double seconds = seconds_since(case_start_);
  const double least = least_seconds(record);
  constexpr double long_enough_us = 300;        // below this, a case's cost is overhead
  constexpr double enough_work_seconds = 1e-6;  // and below this, its blocks are mostly idle
  if (*record.time_us > long_enough_us && least > enough_work_seconds) {
    constexpr double runs_with_rests = 15;
    variants_[{record.problem, record.variant}].multiple =
        runs_with_rests * *record.time_us / 1e6 / least;
  } else {
    constexpr double start_up_seconds = 0.2;  // a context or a library is paid for once
    overhead_seconds_ += (std::min(seconds, start_up_seconds) - overhead_seconds_) / 8;
  }
}

}  // namespace gpubench
