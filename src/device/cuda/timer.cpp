#include "device/cuda/timer.hpp"

#include "device/sample_order.hpp"

namespace gpubench::cuda {
namespace {

constexpr std::int64_t flush_threads = 256;
constexpr std::int64_t flush_block_bytes = flush_threads * 16;

// The GPU must still be busy when the host has queued a span, or the span would hold the host's
// delays. A flush takes about as long as the second of these.
constexpr double head_start_us = 100;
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
    : flush_(harness, "gpubench_flush", device),
      wait_(harness, "gpubench_wait", device),
      empty_(harness, "gpubench_empty", device),
      stream_(stream),
      clock_mhz_(device.clock_mhz),
      flush_blocks_(2 * device.caches.back().bytes / flush_block_bytes),
      zeros_(owner.allocate(flush_blocks_ * flush_block_bytes, Memory::device)),
      counted_mhz_(owner.allocate(sizeof(double), Memory::pinned)) {
  check(cudaMemsetAsync(zeros_.get(), 0, flush_blocks_ * flush_block_bytes, stream_));
}

void Timer::keep_busy(double microseconds, void* counted_mhz) {
  wait_(1, 1, stream_, static_cast<long long>(microseconds * clock_mhz_), counted_mhz);
}

void Timer::set_stage(CacheState cache) {
  if (cache == CacheState::cold) {
    flush_(flush_blocks_, flush_threads, stream_, zeros_.get());
  } else {
    keep_busy(between_spans_us);
  }
}

void Timer::queue_span(const TimedWork& work, const std::function<void()>& body, std::size_t span) {
  set_stage(work.cache);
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
  keep_busy(head_start_us, counted_mhz_.get());
  TimedWork ahead = work;
  ahead.before = [&](int place) {
    work.before(place);
    // Filling or checking host memory waits for the GPU, and so uses up the head start.
    if (cudaStreamQuery(stream_) == cudaSuccess) keep_busy(head_start_us);
  };
  std::size_t span = 0;
  for (int place = 0; place < count; ++place)
    queue_sample(ahead, place, nothing, [&](const Body& body) { queue_span(work, body, span++); });
  check(cudaDeviceSynchronize());
  Spans spans;
  spans.clock_mhz.assign(samples, *static_cast<double*>(counted_mhz_.get()));
  for (std::size_t i = 0; i < samples; ++i) {
    spans.floor_us.push_back(span_us(2 * i));
    spans.work_us.push_back(span_us(2 * i + 1));
  }
  return spans;
}

}  // namespace gpubench::cuda
