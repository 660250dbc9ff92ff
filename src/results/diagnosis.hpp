// Says in one line how much is left in a case, and what holds it back.
#pragma once

#include "model/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

// Fills in `cause` and `diagnosis`. The record must be on the roofline, and its lines ranked.
void diagnose(Record& record, const DeviceInfo& device);

}  // namespace gpubench
