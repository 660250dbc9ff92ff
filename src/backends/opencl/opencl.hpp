// Any device with an OpenCL 1.2 driver: AMD's and Intel's GPUs, NVIDIA's, or a CPU through PoCL.
#pragma once

#include "backend/backend.hpp"

namespace gpubench::opencl {

Discovery discover();
std::unique_ptr<Device> open(const DeviceInfo& info);
Checkup check_up(const Discovery& discovery);
extern const Queues queues;

}  // namespace gpubench::opencl
