// Why a case is no faster, in one line with its evidence. Pure rules on a record.
#pragma once

#include "results/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

// Needs the record's place on the roofline. Without counters, launch facts may explain nothing.
std::optional<std::string> diagnose(const Record& record, const DeviceInfo& device);

}  // namespace gpubench
