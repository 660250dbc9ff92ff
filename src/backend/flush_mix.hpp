// A flush that reads and writes as the case does leaves the cache as a chain of such kernels would:
// with none of the case's data, and with as many dirty lines to pay for as the case itself leaves.
#pragma once

#include <cstdint>

#include "model/traffic.hpp"

namespace gpubench {

// Twice the cache empties it, but its dirty share settles later: on an H100, a triad of 48 MiB then
// reads 3% short.
constexpr int gpu_flush_in_caches = 3;

// What a flush imitates.
struct AccessPattern {
  Traffic bytes;
  std::int64_t threads = 0;  // of a variant that is one launch
};

// A flush's tiles, in three ranges that lie one after the other.
struct FlushMix {
  FlushMix(const Traffic& bytes, std::int64_t tiles);

  std::int64_t read;
  std::int64_t updated;  // read, and then written
  std::int64_t written;
};

// The grid and the arguments of gpubench_flush.
struct FlushLaunch {
  // It may use less than `flush_bytes`.
  FlushLaunch(const AccessPattern& pattern, std::int64_t flush_bytes, std::int64_t block_threads);

  std::int64_t blocks;
  std::uint32_t lanes;  // of each 32 threads, those that move 16 bytes
  // Each range's tiles for a block, in units of 2^-32.
  std::uint64_t read_pace;
  std::uint64_t updated_pace;
  std::uint64_t written_pace;
};

}  // namespace gpubench
