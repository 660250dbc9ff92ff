// Several streams that act as one piece of work on another: they start after what is already
// queued there, and what is queued there next waits for all of them.
#pragma once

#include <gpubench/variant.hpp>
#include <vector>

#include "device/cuda/api.hpp"

namespace gpubench {

class Lanes {
 public:
  explicit Lanes(std::int64_t count) {
    while (std::ssize(streams_) < count) streams_.push_back(cuda::make_stream());
  }

  // Numbers past the last lane wrap around.
  Stream operator[](std::int64_t number) const { return streams_[number % streams_.size()].get(); }

  template <class QueueWork>
  void within(Stream parent, QueueWork queue_work) const {
    for (const auto& lane : streams_) order(parent, lane.get());
    queue_work();
    for (const auto& lane : streams_) order(lane.get(), parent);
  }

 private:
  // A wait holds on to the event as it was, so one event serves for all.
  void order(Stream first, Stream second) const {
    cuda::check(cudaEventRecord(event_.get(), first));
    cuda::check(cudaStreamWaitEvent(second, event_.get()));
  }

  std::vector<cuda::OwnedStream> streams_;
  cuda::Event event_ = cuda::make_event(cudaEventDisableTiming);
};

}  // namespace gpubench
