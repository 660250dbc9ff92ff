#pragma once

#include "model/device_info.hpp"

namespace gpubench::cuda {

struct Buses {
  double dram_gbps = 0;
  std::optional<double> link_gbps;  // each way
};

// From the device's compute capability, SM count and highest clock.
Limits theoretical_limits(const DeviceInfo& device, const Buses& buses);

}  // namespace gpubench::cuda
