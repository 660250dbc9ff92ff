// Device memory for what a variant derives from its inputs, anew in every run.
#pragma once

#include "backends/cuda/api.hpp"

namespace gpubench {

inline std::shared_ptr<void> allocate_scratch(std::int64_t bytes) {
  void* address = nullptr;
  cuda::check(cudaMalloc(&address, bytes));
  return {address, cudaFree};
}

}  // namespace gpubench
