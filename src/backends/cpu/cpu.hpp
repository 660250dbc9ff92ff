// The host's processor as a device.
#pragma once

#include "backend/backend.hpp"

namespace gpubench::cpu {

Discovery discover();
std::unique_ptr<Device> open(const DeviceInfo& info);
Checkup check_up(const Discovery& discovery);
std::optional<DeviceInfo> nominal(const std::string& architecture);

}  // namespace gpubench::cpu
