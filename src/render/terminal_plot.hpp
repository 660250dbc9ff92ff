#pragma once

#include <span>

#include "results/run.hpp"

namespace gpubench {

// The roofline in characters, with each variant's best point for each shape. Given records, it
// draws only the roofs that they lie under. Empty if there is nothing to draw.
std::string terminal_roofline(const DeviceInfo& device, std::span<const Record> records);

}  // namespace gpubench
