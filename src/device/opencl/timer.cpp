#include "device/opencl/timer.hpp"

#include "device/opencl/commands.hpp"
#include "device/sample_order.hpp"

namespace gpubench::opencl {
namespace {

constexpr std::int64_t flush_thread_bytes = 16;

// Twice the caches. Where the driver does not give their size, twice the largest that GPUs have.
std::int64_t flush_bytes(const DeviceInfo& info) {
  std::int64_t bytes = 0;
  for (const CacheLevel& cache : info.caches) bytes += 2 * cache.bytes;
  return bytes > 0 ? bytes : std::min(std::int64_t{512} << 20, info.memory_bytes / 8);
}

}  // namespace

Timer::Timer(const DeviceInfo& info, Device& owner)
    : owner_(&owner),
      flush_(harness_kernel("gpubench_flush", info), info),
      wait_(harness_kernel("gpubench_wait", info), info),
      empty_(harness_kernel("gpubench_empty", info), info),
      zeros_(owner.allocate(flush_bytes(info), Memory::device)) {
  const std::int64_t threads = harness_threads(info);
  flush_geometry_.block[0] = threads;
  flush_geometry_.grid[0] = flush_bytes(info) / (threads * flush_thread_bytes);
  owner.fill({zeros_.get(), 0, flush_bytes(info), ElementType::u8},
             repeated_contents(ElementType::u8, 0));
}

void Timer::launch(Function& kernel, const Geometry& geometry) {
  void* zeros = zeros_.get();
  std::array arguments = {static_cast<void*>(&zeros)};
  kernel.launch(geometry, arguments.data(), owner_->queue());
}

// On an idle queue a span holds the host's delays, so a kernel comes first for a warm cache too.
void Timer::set_stage(CacheState cache) {
  if (cache == CacheState::cold) {
    launch(flush_, flush_geometry_);
  } else {
    launch(wait_, {});
  }
}

Spans Timer::time(const TimedWork& work, int count) {
  std::vector<Span> queued;
  const auto nothing = [&] { launch(empty_, {}); };
  const auto queue_span = [&](const Body& body) {
    set_stage(work.cache);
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
