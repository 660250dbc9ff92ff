#include "backends/opencl/timer.hpp"

#include "backend/sample_order.hpp"
#include "backends/opencl/commands.hpp"

namespace gpubench::opencl {
namespace {

// Where the driver does not give the caches' size, enough for the largest that GPUs have.
std::int64_t flush_bytes(const DeviceInfo& info) {
  std::int64_t bytes = 0;
  for (const CacheLevel& cache : info.caches) bytes += gpu_flush_in_caches * cache.bytes;
  return bytes > 0 ? bytes : std::min(std::int64_t{512} << 20, info.memory_bytes / 8);
}

}  // namespace

Timer::Timer(const DeviceInfo& info, Device& owner)
    : owner_(&owner),
      flush_(harness_kernel("gpubench_flush", info), info),
      wait_(harness_kernel("gpubench_wait", info), info),
      empty_(harness_kernel("gpubench_empty", info), info),
      threads_(harness_threads(info)),
      bytes_(flush_bytes(info)),
      is_gpu_(info.is_gpu),
      zeros_(owner.allocate(bytes_, Memory::device)) {
  owner.fill({zeros_.get(), 0, bytes_, ElementType::u8}, repeated_contents(ElementType::u8, 0));
}

void Timer::launch_one_thread(Function& kernel) {
  void* zeros = zeros_.get();
  std::array arguments = {static_cast<void*>(&zeros)};
  kernel.launch({}, arguments.data(), owner_->queue());
}

void Timer::flush(const AccessPattern& pattern) {
  auto [blocks, lanes, read, updated, written] =
      FlushLaunch({pattern.bytes, is_gpu_ ? pattern.threads : 0}, bytes_, threads_);
  void* zeros = zeros_.get();
  std::array<void*, 5> arguments = {static_cast<void*>(&zeros), &lanes, &read, &updated, &written};
  flush_.launch({{blocks, 1, 1}, {threads_, 1, 1}}, arguments.data(), owner_->queue());
}

// On an idle queue a span holds the host's delays, so a kernel comes first for a warm cache too.
void Timer::set_stage(const TimedWork& work) {
  if (work.cache == CacheState::cold) {
    flush(work.pattern);
  } else {
    launch_one_thread(wait_);
  }
}

Spans Timer::time(const TimedWork& work, int count) {
  std::vector<Span> queued;
  const auto nothing = [&] { launch_one_thread(empty_); };
  const auto queue_span = [&](const Body& body) {
    set_stage(work);
    queued.emplace_back(body);
  };
  Spans spans;
  for (int place = 0; place < count; ++place)
    spans.host_us.push_back(
        queue_sample_us(work, place, {nothing, nothing, [] { return 0; }, queue_span}));
  owner_->finish();
  for (std::size_t i = 0; i < queued.size(); i += 2) {
    spans.floor_us.push_back(queued[i].elapsed_us());
    spans.work_us.push_back(queued[i + 1].elapsed_us());
  }
  return spans;
}

}  // namespace gpubench::opencl
