// The roofline model: the least time that a device's roofs allow a case, and the time it can reach.
#pragma once

#include "model/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

// From this share of its roof or of its attainable rate, a case has little left to win.
constexpr double near_the_limit = 0.8;

struct Ceiling {
  std::string bound;  // "compute", "link", "dram", or the name of a cache
  double least_time_us;
};

// Needs the record's FLOPs, bytes and cache state, not its time. Nothing, if a roof that the case
// depends on was not measured.
std::optional<Ceiling> ceiling_of(const Record& record, const DeviceInfo& device);

bool is_short(const Record& record);  // beside the cost of its launch

// The share of the roof, unless the case is launch-bound: then it would only mislead.
std::optional<double> telling_fraction(const Record& record);

// Both allow for noise, and are false if the attainable time is not known.
bool has_headroom(const Record& record);
bool beats_attainable_time(const Record& record);

// Fills in all that follows from the measurements: rates, roofline points and diagnosis.
void place_on_roofline(Record& record, const DeviceInfo& device);

}  // namespace gpubench
