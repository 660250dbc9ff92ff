#include "backends/cuda/flush.hpp"

#include <algorithm>

namespace gpubench::cuda {
namespace {

constexpr std::int64_t threads = 256;
constexpr std::int64_t read_block_bytes = threads * 16;
constexpr std::int64_t unmarked_block_bytes = threads * 128;

// Zero where it does not apply, as in a partition of a GPU.
std::size_t limit_of(cudaLimit limit) {
  std::size_t value = 0;
  if (cudaDeviceGetLimit(&value, limit) != cudaSuccess) cudaGetLastError();
  return value;
}

}  // namespace

Flush::Flush(const Module& harness, const DeviceInfo& device, cudaStream_t stream, Device& owner)
    : flush_(harness, "gpubench_flush", device),
      read_marked_(harness, "gpubench_read_marked", device),
      unmark_(harness, "gpubench_unmark", device),
      stream_(stream),
      cache_bytes_(device.caches.back().bytes),
      bytes_(gpu_flush_in_caches * cache_bytes_),
      zeros_(owner.allocate(bytes_, Memory::device)),
      can_mark_(device.compute_capability >= 80) {
  check(cudaMemsetAsync(zeros_.get(), 0, bytes_, stream_));
  for (const cudaLimit limit : {cudaLimitPersistingL2CacheSize, cudaLimitMaxL2FetchGranularity})
    first_limits_[limit] = limit_of(limit);
}

void Flush::queue(const AccessPattern& pattern) {
  const auto [blocks, lanes, read, updated, written] = FlushLaunch(pattern, bytes_, threads);
  flush_(blocks, threads, stream_, zeros_.get(), lanes, read, updated, written);
}

// Marked lines give way only to other marked ones. So zeros take their place, and lose their marks.
// cudaCtxResetPersistingL2Cache would do, but cannot be queued.
int Flush::queue_unmarking() {
  if (!can_mark_) return 0;
  const auto set_aside = static_cast<std::int64_t>(limit_of(cudaLimitPersistingL2CacheSize));
  const std::int64_t blocks =
      std::clamp(2 * set_aside, cache_bytes_ / 2, 2 * cache_bytes_) / unmarked_block_bytes;
  read_marked_(blocks * (unmarked_block_bytes / read_block_bytes), threads, stream_, zeros_.get());
  unmark_(blocks, threads, stream_, zeros_.get());
  return 2;
}

void Flush::restore_settings() {
  check(cudaStreamCopyAttributes(stream_, untouched_stream_.get()));
  for (const auto& [limit, first] : first_limits_) {
    if (limit_of(limit) != first) check(cudaDeviceSetLimit(limit, first));
  }
  queue_unmarking();  // for a warm cache
}

}  // namespace gpubench::cuda
