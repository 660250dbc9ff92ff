// The roofline model: the least time that a device's roofs allow a case.
#pragma once

#include "results/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

struct Ceiling {
  std::string bound;  // "compute", "link", "dram", or the name of a cache
  double least_time_us;
};

// Needs the record's FLOPs, bytes and cache state, not its time. Nothing, if a roof that the case
// depends on was not measured.
std::optional<Ceiling> ceiling_of(const Record& record, const DeviceInfo& device);

// Fills in all that follows from the measurements: rates, roofline points and diagnosis.
void place_on_roofline(Record& record, const DeviceInfo& device);

}  // namespace gpubench
