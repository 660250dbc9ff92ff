#include "backend/queues.hpp"

#include "backends/cuda/api.hpp"
#include "backends/cuda/cuda.hpp"

namespace gpubench::cuda {
namespace {

void order(void* first, void* second) {
  // A wait holds on to the event as it was, so one event serves for all.
  static const Event event = make_event(cudaEventDisableTiming);
  check(cudaEventRecord(event.get(), static_cast<cudaStream_t>(first)));
  check(cudaStreamWaitEvent(static_cast<cudaStream_t>(second), event.get()));
}

void copy(void* target, const void* source, std::size_t bytes, void* queue) {
  check(
      cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, static_cast<cudaStream_t>(queue)));
}

}  // namespace

const Queues queues{[]() -> std::shared_ptr<void> { return make_stream(); }, order, copy};

}  // namespace gpubench::cuda
