// Times work between two events, and an empty kernel in the same way beside it. docs/method.md
// gives the reasons for each step.
#pragma once

#include "backends/cuda/flush.hpp"

namespace gpubench::cuda {

class Timer {
 public:
  Timer(const Module& harness, const DeviceInfo& device, cudaStream_t stream, Device& owner);

  Spans time(const TimedWork& work, int count);

  // Queues what goes before each run: a flush of a cold cache, or a pause beside a warm one.
  void set_stage(const TimedWork& work);
  Flush& flush() { return flush_; }

 private:
  void keep_busy(double microseconds, void* counted_mhz = nullptr);
  void queue_span(const TimedWork& work, const std::function<void()>& body, std::size_t span);
  double span_us(std::size_t span) const;

  Flush flush_;
  Function wait_;
  Function hold_;
  Function empty_;
  cudaStream_t stream_;
  double clock_mhz_;
  Allocation counted_mhz_;
  Allocation released_;  // the number of the last hold that may end
  std::uint64_t holds_ = 0;
  std::vector<Event> events_;  // two for each span
  Event fence_ = make_event(cudaEventDisableTiming);
};

}  // namespace gpubench::cuda
