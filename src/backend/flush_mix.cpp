#include "backend/flush_mix.hpp"

#include <algorithm>

namespace gpubench {
namespace {

std::int64_t tiles_for(double part, const Traffic& bytes, std::int64_t tiles) {
  if (part <= 0) return 0;
  return static_cast<std::int64_t>(part / bytes.footprint() * static_cast<double>(tiles));
}

// A kernel with less in flight leaves fewer lines dirty, so the flush's warps write no more than
// the case's. On an H100, adding floats one to a thread otherwise reads 2.5 us long.
std::uint32_t lanes_for(const AccessPattern& pattern) {
  const double written_by_warp =
      pattern.threads > 0 ? 32 * pattern.bytes.written / static_cast<double>(pattern.threads) : 0;
  if (written_by_warp < 32 || written_by_warp > 384) return 32;
  return written_by_warp > 192 ? 16 : 8;
}

// With so little to write, a case hardly feels how many lines are dirty, and is sampled sooner
// behind a short, wide flush.
bool writes_little(const AccessPattern& pattern) { return pattern.bytes.written <= 1 << 20; }

}  // namespace

FlushMix::FlushMix(const Traffic& bytes, std::int64_t tiles)
    : read(tiles),
      updated(tiles_for(bytes.in_place, bytes, tiles)),
      written(tiles_for(bytes.written - bytes.in_place, bytes, tiles)) {
  read -= updated + written;
}

// The ranges advance together. As a kernel's thread does, a block reads several tiles for each that
// it writes: up to four.
FlushLaunch::FlushLaunch(const AccessPattern& pattern, std::int64_t flush_bytes,
                         std::int64_t block_threads)
    : lanes(writes_little(pattern) ? 32 : lanes_for(pattern)) {
  if (writes_little(pattern)) flush_bytes = flush_bytes / gpu_flush_in_caches * 2;
  const FlushMix mix(pattern.bytes, flush_bytes / ((block_threads + 31) / 32 * lanes * 16));
  blocks = std::max({(mix.read + 3) / 4, mix.updated, mix.written});
  read_pace = (mix.read << 32) / blocks;
  updated_pace = (mix.updated << 32) / blocks;
  written_pace = (mix.written << 32) / blocks;
}

}  // namespace gpubench
