// A flush that reads and writes as the case does leaves the cache as a chain of such kernels would:
// with none of the case's data, and with as many dirty lines to pay for as the case itself leaves.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "results/traffic.hpp"

namespace gpubench {

// Twice the cache would empty it, but its dirty share settles later: on an H100, a triad of 48 MiB
// then reads 3% short.
constexpr int gpu_flush_in_caches = 3;

// A flush's tiles, in three ranges that lie one after the other.
struct FlushMix {
  FlushMix(const Traffic& bytes, std::int64_t tiles) {
    const auto tiles_for = [&](double part) {
      return part > 0
                 ? static_cast<std::int64_t>(part / bytes.footprint() * static_cast<double>(tiles))
                 : 0;
    };
    updated = tiles_for(bytes.in_place);
    written = tiles_for(bytes.written - bytes.in_place);
    read = tiles - updated - written;
  }

  // The ranges advance together. As a kernel's thread does, a step reads several tiles for each
  // that it writes: up to four.
  std::int64_t steps() const { return std::max({(read + 3) / 4, updated, written}); }

  // For gpubench_flush: each range's tiles a step, in units of 2^-32.
  std::array<std::uint64_t, 3> paces() const {
    const auto pace = [&](std::int64_t tiles) {
      return static_cast<std::uint64_t>((tiles << 32) / steps());
    };
    return {pace(read), pace(updated), pace(written)};
  }

  std::int64_t read;
  std::int64_t updated;  // read, and then written
  std::int64_t written;
};

}  // namespace gpubench
