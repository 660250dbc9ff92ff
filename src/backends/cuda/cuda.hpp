// NVIDIA GPUs. In a build without the toolkit, absent.cpp stands behind this header.
#pragma once

#include "backend/backend.hpp"

namespace gpubench::cuda {

Discovery discover();
std::unique_ptr<Device> open(const DeviceInfo& info);
Checkup check_up(const Discovery& discovery);
std::optional<DeviceInfo> nominal(const std::string& architecture);
extern const Queues queues;

}  // namespace gpubench::cuda
