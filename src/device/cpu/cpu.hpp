// The host's processor as a device.
#pragma once

#include "device/backends.hpp"

namespace gpubench::cpu {

Discovery discover();
std::unique_ptr<Device> open(const DeviceInfo& info);

}  // namespace gpubench::cpu
