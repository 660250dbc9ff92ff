#include "backends/cuda/timer.hpp"

#include "backend/sample_order.hpp"

namespace gpubench::cuda {
namespace {

constexpr double clock_count_us = 100;
// About as long as a flush.
constexpr double between_spans_us = 30;

#if CUDA_VERSION >= 12050
// Work queued on any stream from now on waits for `event`.
void hold_all_streams(cudaEvent_t event) {
  check(GPUBENCH_DRIVER(cuCtxWaitEvent)(current_context(), event));
}

// `stream` waits for the work queued so far on any stream.
void join_all_streams(cudaStream_t stream, cudaEvent_t fence) {
  check(GPUBENCH_DRIVER(cuCtxRecordEvent)(current_context(), fence));
  check(cudaStreamWaitEvent(stream, fence));
}
#else
// Older toolkits can only wait on the host, which adds its delays to the span.
void hold_all_streams(cudaEvent_t event) { check(cudaEventSynchronize(event)); }
void join_all_streams(cudaStream_t /*stream*/, cudaEvent_t /*fence*/) {
  check(cudaDeviceSynchronize());
}
#endif

}  // namespace

Timer::Timer(const Module& harness, const DeviceInfo& device, cudaStream_t stream, Device& owner)
    : flush_(harness, device, stream, owner),
      wait_(harness, "gpubench_wait", device),
      hold_(harness, "gpubench_hold", device),
      empty_(harness, "gpubench_empty", device),
      stream_(stream),
      clock_mhz_(device.clock_mhz),
      counted_mhz_(owner.allocate(sizeof(double), Memory::pinned)),
      released_(owner.allocate(sizeof holds_, Memory::pinned)) {
  *static_cast<std::uint64_t*>(released_.get()) = 0;
}

void Timer::keep_busy(double microseconds, void* counted_mhz) {
  wait_(1, 1, stream_, static_cast<long long>(microseconds * clock_mhz_), counted_mhz);
}

void Timer::set_stage(const TimedWork& work) {
  if (work.cache == CacheState::cold) {
    flush_.queue(work.pattern);
  } else {
    keep_busy(between_spans_us);
  }
}

void Timer::queue_span(const TimedWork& work, const std::function<void()>& body, std::size_t span) {
  set_stage(work);
  check(cudaEventRecord(events_[2 * span].get(), stream_));
  if (work.may_use_other_queues) hold_all_streams(events_[2 * span].get());
  body();
  if (work.may_use_other_queues) join_all_streams(stream_, fence_.get());
  check(cudaEventRecord(events_[2 * span + 1].get(), stream_));
}

double Timer::span_us(std::size_t span) const {
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, events_[2 * span].get(), events_[2 * span + 1].get()));
  return 1e3 * milliseconds;
}

Spans Timer::time(const TimedWork& work, int count) {
  const auto samples = static_cast<std::size_t>(count);
  while (events_.size() < 4 * samples) events_.push_back(make_event());
  const auto nothing = [&] { empty_(1, 1, stream_); };
  keep_busy(clock_count_us, counted_mhz_.get());
  Spans spans;
  const auto hold = [&] {
    // Once a run has outlasted the patience, the others of this batch would too.
    const double patience_us = spans.late_runs > 0 ? 0 : work.patience_us;
    hold_(1, 1, stream_, released_.get(), ++holds_, static_cast<long long>(1e3 * patience_us));
  };
  const auto unmark = [&] { return work.cache == CacheState::cold ? flush_.queue_unmarking() : 0; };
  std::size_t span = 0;
  const auto queue_and_release = [&](const Body& body) {
    queue_span(work, body, span);
    if (span++ % 2 == 0) return;
    spans.late_runs += int{cudaEventQuery(events_[2 * (span - 1)].get()) == cudaSuccess};
    *static_cast<volatile std::uint64_t*>(released_.get()) = holds_;
  };
  for (int place = 0; place < count; ++place)
    spans.host_us.push_back(
        queue_sample_us(work, place, {nothing, hold, unmark, queue_and_release}));
  check(cudaDeviceSynchronize());
  spans.clock_mhz.assign(samples, *static_cast<double*>(counted_mhz_.get()));
  for (std::size_t i = 0; i < samples; ++i) {
    spans.floor_us.push_back(span_us(2 * i));
    spans.work_us.push_back(span_us(2 * i + 1));
  }
  return spans;
}

}  // namespace gpubench::cuda
