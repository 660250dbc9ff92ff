#include <fmt/format.h>

#include "backend/checkup.hpp"
#include "backend/pci.hpp"
#include "backends/cpu/cpu.hpp"
#include "backends/opencl/api.hpp"
#include "backends/opencl/opencl.hpp"
#include "support/text.hpp"

namespace gpubench::opencl {
namespace {

// OpenCL names one cache, and some drivers give their L1 for it. NVIDIA's does, but CUDA knows
// the same GPU, and its limits too.
void describe_hardware(cl_device_id device, DeviceInfo& info) {
  if (device_fact<cl_device_type>(CL_DEVICE_TYPE, device) == CL_DEVICE_TYPE_CPU) {
    info.caches = cpu::discover().devices.front().caches;
    return;
  }
  constexpr std::int64_t least_last_level_bytes = 1 << 20;
  const auto cache_bytes = device_fact<std::int64_t>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, device);
  if (device_fact<cl_uint>(CL_DEVICE_VENDOR_ID, device) != nvidia_vendor) {
    if (cache_bytes >= least_last_level_bytes) info.caches = {{"l2", cache_bytes}};
    return;
  }
  for (const DeviceInfo& twin : backend_named("cuda").discover().devices) {
    if (twin.uuid != info.uuid) continue;
    info.caches = twin.caches;
    info.limits = twin.limits;
  }
}

DeviceInfo describe(cl_device_id device, std::size_t ordinal) {
  const auto text = [&](cl_device_info which) {
    return ask_text(GPUBENCH_CL(clGetDeviceInfo), device, which);
  };
  DeviceInfo info;
  info.id = fmt::format("opencl:{}", ordinal);
  info.backend = "opencl";
  info.name = text(CL_DEVICE_NAME);
  info.driver = text(CL_DRIVER_VERSION);
  const std::string version = text(CL_DEVICE_VERSION);  // "OpenCL 3.0 ", then anything
  info.architecture = version.substr(0, version.find(' ', version.find('.')));
  info.is_gpu = is_gpu(device);
  info.sm_count = device_fact<int>(CL_DEVICE_MAX_COMPUTE_UNITS, device);
  info.clock_mhz = device_fact<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY, device);
  info.memory_bytes = device_fact<std::int64_t>(CL_DEVICE_GLOBAL_MEM_SIZE, device);
  info.max_threads_per_block = device_fact<std::int64_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE, device);
  info.max_shared_bytes = device_fact<std::int64_t>(CL_DEVICE_LOCAL_MEM_SIZE, device);
  const std::string extensions = text(CL_DEVICE_EXTENSIONS);
  const auto has = [&](const char* name) { return extensions.find(name) != std::string::npos; };
  if (info.is_gpu) {  // runs take turns by it
    constexpr cl_device_info device_uuid_khr = 0x106A;
    info.uuid = has("cl_khr_device_uuid") ? uuid_text(device_fact<Uuid>(device_uuid_khr, device))
                                          : digest(info.id + info.name);
  }
  describe_hardware(device, info);
  if (!has("cl_khr_fp64")) info.limits.compute_gflops["fp64"] = 0;
  return info;
}

}  // namespace

Discovery discover() {
  Discovery found;
  if (loader()) {
    for (cl_device_id device : all_devices())
      found.devices.push_back(describe(device, found.devices.size()));
  }
  if (std::ranges::any_of(found.devices, &DeviceInfo::is_gpu)) return found;
  found.broken = has_pci_gpu(amd_vendor) || has_pci_gpu(intel_vendor);
  found.why_none = fmt::format(
      "{}{}", found.broken ? "this machine has an AMD or Intel GPU, but " : "",
      loader() ? "no OpenCL platform offers a device; install a driver: rocm-opencl-runtime for "
                 "AMD, intel-opencl-icd for Intel, or pocl-opencl-icd for the CPU"
               : "no OpenCL loader (libOpenCL.so.1); install ocl-icd-libopencl1 and a driver");
  return found;
}

Checkup check_up(const Discovery& discovery) {
  if (!discovery.devices.empty()) return {};
  return {{{"opencl", Health::note, discovery.why_none}}};
}

}  // namespace gpubench::opencl
