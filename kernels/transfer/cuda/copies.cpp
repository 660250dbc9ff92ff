// Explicit copies. From pinned memory the GPU's copy engines work alone; pageable memory goes
// through a pinned buffer of the driver's, at the speed of one core.
// The device's array is either kept, or allocated and freed on every trip. cudaMalloc and cudaFree
// map and unmap memory, and wait for the GPU; a stream-ordered pool hands the same memory out
// again.
#include <limits>

#include "backend/builtin.hpp"
#include "transfer/cuda/round_trip.hpp"

namespace gpubench {
namespace {

Work prepare_kept(const Case& c) {
  return [trip = RoundTrip(c), on_device = c.buffer<float>("on_device")](Stream stream) {
    trip.by_copies(stream, trip.x, on_device, trip.y);
  };
}

Work prepare_cuda_malloc(const Case& c) {
  return [trip = RoundTrip(c)](Stream stream) {
    wait_for(stream);
    const auto on_device = allocate_scratch(trip.bytes);
    trip.by_copies(stream, trip.x, on_device.get(), trip.y);
    wait_for(stream);
  };
}

// By default a pool gives its memory back at every synchronisation; this one keeps it.
std::shared_ptr<CUmemPoolHandle_st> make_pool() {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = this_gpu();
  require_attribute(cudaDevAttrMemoryPoolsSupported, "no stream-ordered allocation");
  cudaMemPool_t pool = nullptr;
  cuda::check(cudaMemPoolCreate(&pool, &properties));
  std::shared_ptr<CUmemPoolHandle_st> owner(pool, cudaMemPoolDestroy);
  auto kept_bytes = std::numeric_limits<std::uint64_t>::max();
  cuda::check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
  return owner;
}

Work prepare_stream_ordered(const Case& c) {
  return [trip = RoundTrip(c), pool = make_pool()](Stream stream) {
    wait_for(stream);
    void* on_device = nullptr;
    cuda::check(cudaMallocFromPoolAsync(&on_device, trip.bytes, pool.get(), stream));
    trip.by_copies(stream, trip.x, on_device, trip.y);
    cuda::check(cudaFreeAsync(on_device, stream));
  };
}

const Builtin kept("transfer/copies", prepare_kept);
const Builtin cuda_malloc("transfer/cuda_malloc", prepare_cuda_malloc);
const Builtin stream_ordered("transfer/stream_ordered", prepare_stream_ordered);

}  // namespace
}  // namespace gpubench
