// A run as a terminal shows it.
#pragma once

#include "results/run.hpp"

namespace gpubench {

std::string describe_device(const DeviceInfo& device);

// One table for each shape, with the reasons for whatever is not `ok` beneath it.
std::string run_tables(const Run& run);
std::string run_reasons(const Run& run);  // those alone

// "40 ok, 2 skipped", and a line for each kind of doubt that hangs over the times.
std::string run_summary(const Run& run);

// After --best: each winner's knobs, as they would stand in a suite.
std::string winners(const Run& run);

std::string roofs_table(const DeviceInfo& device);
std::string attainable_table(const DeviceInfo& device);  // by the bytes moved

}  // namespace gpubench
