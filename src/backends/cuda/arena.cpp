#include "backends/cuda/arena.hpp"

#include "backend/backend.hpp"
#include "backends/cuda/api.hpp"

namespace gpubench::cuda {
namespace {

constexpr std::int64_t page_bytes = std::int64_t{2} << 20;

std::int64_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  return static_cast<std::int64_t>(free);
}

Allocation allocate_anywhere(std::int64_t bytes) {
  void* address = nullptr;
  const cudaError_t result = cudaMalloc(&address, bytes);
  if (result == cudaErrorMemoryAllocation) throw out_of_memory(bytes, free_bytes());
  check(result);
  return {address, cudaFree};
}

}  // namespace

Arena::Arena(const DeviceInfo& device) {
  const std::int64_t wanted = device.memory_bytes / 16 / page_bytes * page_bytes;
  // ncu would save and restore it for each pass, and a sanitizer must see where buffers end.
  if (under_profiler() || 2 * wanted > free_bytes()) return;
  block_ = allocate_anywhere(wanted);
  capacity_ = wanted;
}

Allocation Arena::allocate(std::int64_t bytes) {
  const std::int64_t start = *ends_.rbegin();
  if (bytes >= capacity_ - start) return allocate_anywhere(bytes);
  // Each starts a page, so that its alignment does not depend on the size of the one before.
  const std::int64_t end = start + (bytes / page_bytes + 1) * page_bytes;
  ends_.insert(end);
  return {static_cast<char*>(block_.get()) + start, [this, end](void* /*address*/) {
            cudaDeviceSynchronize();  // as cudaFree would
            ends_.erase(end);
          }};
}

bool Arena::holds(const void* address) const {
  const auto* first = static_cast<const char*>(block_.get());
  return !std::less()(address, static_cast<const void*>(first)) &&
         std::less()(address, static_cast<const void*>(first + capacity_));
}

}  // namespace gpubench::cuda
