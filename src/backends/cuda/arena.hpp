// Device memory that lies at the same physical addresses in every run. Addresses decide which
// cache sets and DRAM banks a kernel fights over, and what cudaMalloc returns depends on all that
// was loaded and freed before: on an H100 that moved a strided transpose by 17%. CUDA's own pools
// will not do, since they map their pages in another order from one process to the next.
#pragma once

#include <set>

#include "backend/device.hpp"

namespace gpubench::cuda {

class Arena {
 public:
  // Sets memory aside, so it must come before anything else that takes some.
  explicit Arena(const DeviceInfo& device);

  // From cudaMalloc, once the arena is full.
  Allocation allocate(std::int64_t bytes);
  bool holds(const void* address) const;

 private:
  std::int64_t capacity_ = 0;
  Allocation block_;
  std::set<std::int64_t> ends_ = {0};  // of the allocations in use
};

}  // namespace gpubench::cuda
