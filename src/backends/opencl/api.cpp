#include "backends/opencl/api.hpp"

#include <fmt/format.h>

namespace gpubench::opencl {
namespace {

struct Selected {
  cl_device_id device = nullptr;
  cl_context context = nullptr;  // kept until the process ends, as the loader is
};

Selected& selected() {
  static Selected instance;
  return instance;
}

// Calls a clGet...IDs function. Having none is an error to OpenCL, and an empty list here.
template <class Id, class Query, class... Arguments>
std::vector<Id> ids(Query query, Arguments... arguments) {
  cl_uint count = 0;
  if (query(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> all(count);
  check(query(arguments..., count, all.data(), nullptr));
  return all;
}

}  // namespace

const Library& loader() {
  static const Library library("libOpenCL.so.1");
  return library;
}

void check(cl_int result) {
  switch (result) {
    case CL_SUCCESS: return;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
      throw CaseError(Status::skipped, fmt::format("not enough memory (OpenCL error {})", result));
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
      throw CaseError(
          Status::crashed,
          fmt::format("a fault, such as an illegal memory access (OpenCL error {})", result));
    default: throw CaseError(Status::crashed, fmt::format("OpenCL error {} (see CL/cl.h)", result));
  }
}

bool is_gpu(cl_device_id device) {
  return (device_fact<cl_device_type>(CL_DEVICE_TYPE, device) & CL_DEVICE_TYPE_GPU) != 0;
}

std::vector<cl_device_id> all_devices() {
  std::vector<cl_device_id> devices;
  for (const bool gpus : {true, false}) {
    for (cl_platform_id platform : ids<cl_platform_id>(GPUBENCH_CL(clGetPlatformIDs))) {
      for (cl_device_id device :
           ids<cl_device_id>(GPUBENCH_CL(clGetDeviceIDs), platform, CL_DEVICE_TYPE_ALL)) {
        if (is_gpu(device) == gpus) devices.push_back(device);
      }
    }
  }
  return devices;
}

void select_device(const DeviceInfo& info) {
  if (selected().context != nullptr) return;
  cl_device_id device = all_devices().at(std::stoul(info.id.substr(info.id.find(':') + 1)));
  cl_int result = CL_SUCCESS;
  selected() = {device,
                GPUBENCH_CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, &result)};
  if (result == CL_SUCCESS) return;
  throw EnvironmentError(
      fmt::format("cannot use {} ({}): OpenCL error {}\n  see whether it is full or reserved, and "
                  "whether clinfo works",
                  info.id, info.name, result));
}

cl_device_id current_device() { return selected().device; }
cl_context current_context() { return selected().context; }

}  // namespace gpubench::opencl
