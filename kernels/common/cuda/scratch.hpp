// Device memory for what a variant derives from its inputs, anew in every run.
#pragma once

#include "device/cuda/api.hpp"

namespace gpubench {

// How many pieces it takes to cover `size`.
constexpr std::int64_t pieces(std::int64_t size, std::int64_t piece) {
  return (size + piece - 1) / piece;
}

inline std::shared_ptr<void> allocate_scratch(std::int64_t bytes) {
  void* address = nullptr;
  cuda::check(cudaMalloc(&address, bytes));
  return {address, cudaFree};
}

}  // namespace gpubench
