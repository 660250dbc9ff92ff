#include "backend/device.hpp"

#include <fmt/format.h>

namespace gpubench {

CaseError out_of_memory(std::int64_t wanted_bytes, std::int64_t free_bytes) {
  const auto gib = [](std::int64_t bytes) { return static_cast<double>(bytes) / (1 << 30); };
  return {Status::skipped,
          fmt::format("not enough memory: a buffer needs {:.1f} GiB, and {:.1f} GiB is free",
                      gib(wanted_bytes), gib(free_bytes))};
}

void Device::prepare_for_lines() {
  throw EnvironmentError(
      "only a CUDA device can profile source lines\n  leave out --lines, or give --device cuda");
}

std::optional<std::string> why_device_cannot_launch(const Geometry& geometry,
                                                    const DeviceInfo& device) {
  for (std::size_t axis = 0; axis < geometry.grid.size(); ++axis) {
    const std::int64_t blocks = geometry.grid.at(axis);
    if (blocks < 1) return fmt::format("grid.{} is 0; / rounds down, and ceil_div up", "xyz"[axis]);
    if (!device.max_grid || blocks <= device.max_grid->at(axis)) continue;
    return fmt::format("grid.{} is {}, and the device takes 1 to {}", "xyz"[axis], blocks,
                       device.max_grid->at(axis));
  }
  double threads = 1;
  for (const std::int64_t size : geometry.block) threads *= static_cast<double>(size);
  if (threads > static_cast<double>(device.max_threads_per_block)) {
    return fmt::format("a block of {} threads, and the device takes {}", threads,
                       device.max_threads_per_block);
  }
  if (geometry.shared_bytes > device.max_shared_bytes) {
    return fmt::format("{} bytes of shared memory, and the device has {} for a block",
                       geometry.shared_bytes, device.max_shared_bytes);
  }
  return std::nullopt;
}

std::optional<std::string> why_kernel_cannot_launch(const Geometry& geometry,
                                                    const KernelLimits& kernel,
                                                    const DeviceInfo& device) {
  if (volume(geometry.block) > kernel.max_threads) {
    return fmt::format(
        "a block of {} threads, but the kernel's registers or launch bounds allow {}",
        volume(geometry.block), kernel.max_threads);
  }
  if (geometry.shared_bytes + kernel.static_shared_bytes > device.max_shared_bytes) {
    return fmt::format(
        "{} bytes of dynamic and {} of static shared memory, and the device has {} for a block",
        geometry.shared_bytes, kernel.static_shared_bytes, device.max_shared_bytes);
  }
  return std::nullopt;
}

}  // namespace gpubench
