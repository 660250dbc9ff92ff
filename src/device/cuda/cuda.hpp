// NVIDIA GPUs. In a build without the toolkit, absent.cpp stands behind this header.
#pragma once

#include "device/backends.hpp"

namespace gpubench::cuda {

Discovery discover();
std::unique_ptr<Device> open(const DeviceInfo& info);

// By the kernel's own account, whatever the state of the driver.
bool machine_has_gpu();

}  // namespace gpubench::cuda
