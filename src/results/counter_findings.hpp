// What the hardware's counters say of a case, all its lines together.
#pragma once

#include "model/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

struct Bottleneck {
  Cause cause;
  std::string text;
  double time_share = 0;  // an estimate of how much lies behind it
};

// The record must have counters.
std::vector<Bottleneck> faults_in_counters(const Record& record, const DeviceInfo& device);
// Where the time goes that no fault explains. It has no share yet.
std::optional<Bottleneck> symptom_in_counters(const Record& record, const DeviceInfo& device);
std::optional<std::string> contradicted_formula(const Record& record);

std::string whole_percent(double share);
std::string spills_text(const LaunchFacts& launch);

}  // namespace gpubench
