// How long a plain streaming kernel takes, by the bytes that it reads and writes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/traffic.hpp"

namespace gpubench {

struct StreamingPoint {
  CacheState cache = CacheState::cold;
  Traffic bytes;
  double time_us = 0;
  GPUBENCH_FIELDS(cache, bytes, time_us)
};

struct Neighbour {
  std::size_t index;  // in the curve
  double weight;      // of its time
};

// The points between which this traffic lies: in the share that is in place, in the share that is
// written, and in size. Their times play no part, so this also tells which to measure.
std::vector<Neighbour> neighbours_of(const Traffic& bytes, CacheState cache,
                                     std::span<const StreamingPoint> curve);

std::optional<double> streaming_time_us(const Traffic& bytes, CacheState cache,
                                        std::span<const StreamingPoint> curve);

// Of two times for one point, the shorter stands.
void add_to_curve(const StreamingPoint& point, std::vector<StreamingPoint>& curve);
bool has_point(std::span<const StreamingPoint> curve, const StreamingPoint& point);

}  // namespace gpubench
