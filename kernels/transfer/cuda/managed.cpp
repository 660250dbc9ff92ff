// Managed memory moves to whoever touches it: by page faults, or in bulk if it is prefetched.
// The host must touch it for that to show, so it writes x into the array and reads y out of it,
// inside the timed span. `pinned_staged` does the same with a pinned array, for comparison.
#include <cstring>

#include "backend/builtin.hpp"
#include "transfer/cuda/round_trip.hpp"

namespace gpubench {
namespace {

using Array = std::shared_ptr<void>;

Array allocate_managed(std::int64_t bytes) {
  require_attribute(cudaDevAttrConcurrentManagedAccess, "managed memory does not move on demand");
  void* address = nullptr;
  cuda::check(cudaMallocManaged(&address, bytes));
  return {address, cudaFree};
}

void prefetch(void* data, std::int64_t bytes, cudaMemLocation to, Stream stream) {
#if CUDART_VERSION >= 13000
  cuda::check(cudaMemPrefetchAsync(data, bytes, to, 0, stream));
#else
  const bool is_gpu = to.type == cudaMemLocationTypeDevice;
  cuda::check(cudaMemPrefetchAsync(data, bytes, is_gpu ? to.id : cudaCpuDeviceId, stream));
#endif
}

template <class QueueWork>
Work through(const Array& array, const RoundTrip& trip, QueueWork queue_work) {
  return [=](Stream stream) {
    wait_for(stream);
    std::memcpy(array.get(), trip.x, trip.bytes);
    queue_work(stream, array.get());
    wait_for(stream);
    std::memcpy(trip.y, array.get(), trip.bytes);
  };
}

Work prepare_managed(const Case& c) {
  const RoundTrip trip(c);
  return through(allocate_managed(trip.bytes), trip,
                 [trip](Stream stream, void* data) { trip.negate(stream, data); });
}

Work prepare_prefetched(const Case& c) {
  const RoundTrip trip(c);
  return through(allocate_managed(trip.bytes), trip,
                 [trip, gpu = this_gpu()](Stream stream, void* data) {
                   prefetch(data, trip.bytes, gpu, stream);
                   trip.negate(stream, data);
                   prefetch(data, trip.bytes, {.type = cudaMemLocationTypeHost}, stream);
                 });
}

Work prepare_staged(const Case& c) {
  const RoundTrip trip(c);
  void* pinned = nullptr;
  cuda::check(cudaMallocHost(&pinned, trip.bytes));
  return through({pinned, cudaFreeHost}, trip,
                 [trip, on_device = c.buffer<float>("on_device")](Stream stream, void* data) {
                   trip.by_copies(stream, data, on_device, data);
                 });
}

const Builtin managed("transfer/managed", prepare_managed);
const Builtin prefetched("transfer/managed_prefetched", prepare_prefetched);
const Builtin staged("transfer/pinned_staged", prepare_staged);

}  // namespace
}  // namespace gpubench
