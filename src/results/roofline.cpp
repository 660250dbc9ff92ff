#include "results/roofline.hpp"

#include <algorithm>

#include "results/diagnosis.hpp"
#include "results/line_costs.hpp"

namespace gpubench {
namespace {

// Roofs are measured too, so a point may pass one by this much before it is flagged.
constexpr double roof_noise = 0.01;
constexpr double short_time_noise_us = 0.3;  // between two processes

// The bytes that a cache of this size cannot keep from the level behind it. A cold one keeps none:
// for each line that the case leaves dirty, it writes back one that the flush has left.
double bytes_past(const CacheLevel& cache, const Record& record) {
  if (record.cache == CacheState::cold) return record.bytes;
  const double footprint = traffic_of(record).footprint();
  const double overflow = footprint - static_cast<double>(cache.bytes);
  return overflow > 0 ? record.bytes * overflow / footprint : 0;
}

// Nothing can be said of memory without the curve, nor of a short trip over the host link.
std::optional<double> attainable_time_us(const Record& record, const Ceiling& ceiling,
                                         const Roofs& roofs) {
  if (record.bytes <= 0) return std::max(ceiling.least_time_us, resolution_us);
  if (record.crosses_link && ceiling.least_time_us < 10 * record.launch_floor_us.value_or(0))
    return std::nullopt;
  const auto time_us = streaming_time_us(traffic_of(record), record.cache, roofs.streaming);
  if (!time_us) return std::nullopt;
  return std::max({*time_us, ceiling.least_time_us, resolution_us});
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

bool is_short(const Record& record) {
  return record.time_us < 2 * record.launch_floor_us.value_or(0);
}

std::optional<double> telling_fraction(const Record& record) {
  return record.roofline.bound == "launch" ? std::nullopt : record.roofline.fraction;
}

bool has_headroom(const Record& record) {
  return record.attainable_us &&
         record.time_us > std::max(*record.attainable_us / near_the_limit,
                                   *record.attainable_us + short_time_noise_us);
}

bool beats_attainable_time(const Record& record) {
  return record.attainable_us &&
         record.time_us <
             std::min(0.95 * *record.attainable_us, *record.attainable_us - short_time_noise_us);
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
    point.above_roof = ceiling->least_time_us >
                           std::max((1 + roof_noise) * time_us, time_us + short_time_noise_us) &&
                       !record.profiled;
    if (!record.profiled) record.attainable_us = attainable_time_us(record, *ceiling, device.roofs);
    if (record.attainable_us) record.headroom = time_us / *record.attainable_us;
  }
  if (is_short(record) && !has_headroom(record)) point.bound = "launch";
  if (record.counters) record.measured = measured_point(*record.counters, time_us, device.roofs);
  rank_lines(record);
  diagnose(record, device);
}

}  // namespace gpubench
