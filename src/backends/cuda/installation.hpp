// What a machine has of NVIDIA's software, and what follows from that.
#pragma once

#include "backend/checkup.hpp"
#include "backends/cuda/presence.hpp"
#include "model/device_info.hpp"

namespace gpubench::cuda {

struct Installation {
  DriverFacts driver;
  std::vector<DeviceInfo> devices;
  // Programs and libraries, each with where it is. A missing one has no entry.
  std::map<std::string, std::string> found;
  std::vector<int> nvrtc_capabilities;  // those it can compile for
  bool counters_need_root = false;
  bool is_root = false;
  GPUBENCH_FIELDS(driver, devices, found, nvrtc_capabilities, counters_need_root, is_root)
};

// Pure reasoning, so that it can be tested on described machines.
std::vector<Finding> findings_on(const Installation& installation);

}  // namespace gpubench::cuda
