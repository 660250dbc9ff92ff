#include <regex>

#include "backends/cuda/cuda.hpp"

namespace gpubench::cuda {
namespace {

// An SM's shared memory as cuda_occupancy.h has it, less the 1 KiB that Ampere and later reserve.
std::int64_t shared_kib_for_a_block(int compute_capability) {
  if (compute_capability < 70) return 48;
  if (compute_capability < 80) return compute_capability == 75 ? 64 : 96;
  if (compute_capability == 80 || compute_capability == 87) return 163;
  return compute_capability < 90 || compute_capability / 10 == 12 ? 99 : 227;
}

}  // namespace

std::optional<DeviceInfo> nominal(const std::string& architecture) {
  std::smatch match;
  if (!std::regex_match(architecture, match, std::regex(R"(sm_(\d{2,3})[af]?)")))
    return std::nullopt;
  // The counts of SMs and bytes that matter only to expressions are an H100's.
  DeviceInfo device;
  device.id = device.name = device.architecture = architecture;
  device.backend = "cuda";
  device.is_gpu = true;
  device.compute_capability = std::stoi(match[1]);
  device.sm_count = 132;
  device.memory_bytes = std::int64_t{80} << 30;
  device.max_threads_per_block = 1024;
  device.max_shared_bytes = shared_kib_for_a_block(device.compute_capability) << 10;
  device.max_grid = {2'147'483'647, 65'535, 65'535};
  device.caches = {{"l2", std::int64_t{50} << 20}};
  return device;
}

}  // namespace gpubench::cuda
