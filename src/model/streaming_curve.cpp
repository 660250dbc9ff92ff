#include "model/streaming_curve.hpp"

#include <algorithm>
#include <map>

namespace gpubench {
namespace {

double written_share(const Traffic& bytes) { return bytes.written / bytes.total(); }
double in_place_share(const Traffic& bytes) {
  const double both_ways = std::min(bytes.read, bytes.written);
  return both_ways > 0 ? bytes.in_place / both_ways : 0;
}

// The values at the keys on either side of `key`, with the weights of linear interpolation. At a
// key or beyond the ends, there is one.
template <class T>
std::vector<std::pair<T, double>> around(const std::map<double, T>& values, double key) {
  if (values.empty()) return {};
  const auto above = values.lower_bound(key);
  if (above == values.end()) return {{values.rbegin()->second, 1}};
  if (above == values.begin() || above->first == key) return {{above->second, 1}};
  const auto below = std::prev(above);
  const double part = (key - below->first) / (above->first - below->first);
  return {{below->second, 1 - part}, {above->second, part}};
}

using BySize = std::map<double, std::size_t>;

// Reading alone and writing alone are the ends of both kinds of mix.
std::map<double, BySize> by_written_share(std::span<const StreamingPoint> curve, CacheState cache,
                                          bool in_place) {
  std::map<double, BySize> mixes;
  for (std::size_t index = 0; index < curve.size(); ++index) {
    const Traffic& bytes = curve[index].bytes;
    const bool is_mixed = bytes.read > 0 && bytes.written > 0;
    if (curve[index].cache != cache || bytes.total() <= 0) continue;
    if (!is_mixed || (in_place_share(bytes) > 0.5) == in_place)
      mixes[written_share(bytes)][bytes.total()] = index;
  }
  return mixes;
}

bool is_same_point(const StreamingPoint& a, const StreamingPoint& b) {
  return a.cache == b.cache && a.bytes == b.bytes;
}

}  // namespace

std::vector<Neighbour> neighbours_of(const Traffic& bytes, CacheState cache,
                                     std::span<const StreamingPoint> curve) {
  std::vector<Neighbour> neighbours;
  const auto add_kind = [&](bool in_place, double kind_weight) {
    if (kind_weight <= 0 || bytes.total() <= 0) return;
    const auto mixes = by_written_share(curve, cache, in_place);
    for (const auto& [sizes, mix_weight] : around(mixes, written_share(bytes))) {
      // Past the largest size the rate holds; under the smallest, the time.
      const double growth = std::max(1.0, bytes.total() / sizes.rbegin()->first);
      for (const auto& [index, size_weight] : around(sizes, bytes.total()))
        neighbours.push_back({index, kind_weight * mix_weight * size_weight * growth});
    }
  };
  add_kind(true, in_place_share(bytes));
  add_kind(false, 1 - in_place_share(bytes));
  return neighbours;
}

std::optional<double> streaming_time_us(const Traffic& bytes, CacheState cache,
                                        std::span<const StreamingPoint> curve) {
  std::optional<double> time_us;
  for (const auto [index, weight] : neighbours_of(bytes, cache, curve))
    time_us = time_us.value_or(0) + weight * curve[index].time_us;
  return time_us;
}

void add_to_curve(const StreamingPoint& point, std::vector<StreamingPoint>& curve) {
  const auto known =
      std::ranges::find_if(curve, [&](const auto& one) { return is_same_point(one, point); });
  if (known == curve.end()) return curve.push_back(point);
  known->time_us = std::min(known->time_us, point.time_us);
}

bool has_point(std::span<const StreamingPoint> curve, const StreamingPoint& point) {
  return std::ranges::any_of(curve, [&](const auto& one) { return is_same_point(one, point); });
}

}  // namespace gpubench
