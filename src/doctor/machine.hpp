// All that `doctor` finds out about a machine, before it draws any conclusion.
#pragma once

#include "device/cuda/presence.hpp"
#include "results/device_info.hpp"

namespace gpubench {

struct Machine {
  cuda::DriverFacts driver;
  std::vector<DeviceInfo> devices;
  std::map<std::string, std::string> why_no_devices;  // by back end
  // Programs and libraries, each with where it is. A missing one has no entry.
  std::map<std::string, std::string> found;
  std::vector<int> nvrtc_capabilities;  // those it can compile for
  bool counters_need_root = false;
  bool is_root = false;
  std::string trial_device;
  std::optional<std::string> trial_failure;  // of one verified kernel
  GPUBENCH_FIELDS(driver, devices, why_no_devices, found, nvrtc_capabilities, counters_need_root,
                  is_root, trial_device, trial_failure)
};

Machine examine_machine(const std::string& device_choice);

}  // namespace gpubench
