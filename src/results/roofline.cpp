#include "results/roofline.hpp"

#include <algorithm>

#include "results/diagnosis.hpp"

namespace gpubench {
namespace {

// Roofs are measured too, so a point may pass one by this much before it is flagged.
constexpr double roof_noise = 0.01;

// The bytes that a cache of this size cannot keep from the level behind it. A cold cache must
// fetch every input, but may still hold some output when the case ends.
double bytes_past(const CacheLevel& cache, const Record& record) {
  const auto capacity = static_cast<double>(cache.bytes);
  if (record.cache == CacheState::warm) return std::max(0.0, record.bytes - capacity);
  return record.bytes_read + std::max(0.0, record.bytes_written - capacity);
}

MeasuredPoint measured_point(const Counters& counters, double time_us, const Roofs& roofs) {
  MeasuredPoint point;
  const auto weigh = [&](const std::string& bound, double rate, const auto& known,
                         const std::string& roof) {
    const bool is_worst =
        known.contains(roof) && rate / known.at(roof) > point.fraction.value_or(0);
    if (is_worst) std::tie(point.bound, point.fraction) = std::pair(bound, rate / known.at(roof));
    return is_worst;
  };
  for (const auto& [roof, flops] : counters.flops) {
    const double gflops = flops / time_us / 1e3;
    point.gflops += gflops;
    if (weigh("compute", gflops, roofs.compute_gflops, roof) || point.compute_roof.empty())
      point.compute_roof = roof;
  }
  for (const auto& [level, bytes] : counters.bytes) {
    const double gbps = point.gbps[level] = bytes / time_us / 1e3;
    if (point.gflops > 0 && gbps > 0) point.intensity[level] = point.gflops / gbps;
    weigh(level, gbps, roofs.bandwidth_gbps, roof_of_level(level));
  }
  return point;
}

}  // namespace

std::optional<Ceiling> ceiling_of(const Record& record, const DeviceInfo& device) {
  Ceiling ceiling{"", 0};
  bool roofs_known = true;
  const auto require = [&](const std::string& bound, double amount,
                           const std::map<std::string, double>& roofs, const std::string& roof) {
    if (amount <= 0) return;
    const auto rate = roofs.find(roof);
    roofs_known = roofs_known && rate != roofs.end();
    if (rate == roofs.end()) return;
    const double time_us = amount / rate->second / 1e3;
    if (time_us > ceiling.least_time_us) ceiling = {bound, time_us};
  };

  const auto& bandwidths = device.roofs.bandwidth_gbps;
  require("compute", record.flops.value_or(0) * record.roofline.products,
          device.roofs.compute_gflops, record.roofline.compute_roof);
  double bytes = record.bytes;
  for (const CacheLevel& cache : device.caches) {
    require(cache.name, bytes, bandwidths, cache.name);
    bytes = bytes_past(cache, record);
  }
  require("dram", bytes, bandwidths, "dram");
  if (record.crosses_link) {
    require("link", record.bytes_read, bandwidths, "link_in");
    require("link", record.bytes_written, bandwidths, "link_out");
    require("link", record.bytes, bandwidths, "link_both");
  }
  if (!roofs_known || ceiling.bound.empty()) return std::nullopt;
  return ceiling;
}

void place_on_roofline(Record& record, const DeviceInfo& device) {
  RooflinePoint& point = record.roofline;
  if (record.flops && record.bytes > 0) point.intensity = *record.flops / record.bytes;
  if (!record.time_us) return;
  const double time_us = *record.time_us;
  if (record.flops) record.gflops = *record.flops / time_us / 1e3;
  if (record.bytes > 0) record.gbps = record.bytes / time_us / 1e3;
  if (const auto ceiling = ceiling_of(record, device)) {
    point.bound = ceiling->bound;
    point.fraction = ceiling->least_time_us / time_us;
    point.above_roof = point.fraction > 1 + roof_noise && !record.profiled;
  }
  if (time_us < 2 * record.launch_floor_us.value_or(0)) point.bound = "launch";
  if (record.counters) record.measured = measured_point(*record.counters, time_us, device.roofs);
  record.diagnosis = diagnose(record, device);
}

}  // namespace gpubench
