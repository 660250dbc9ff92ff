#include "results/counter_findings.hpp"

#include <fmt/format.h>

#include <numeric>
#include <ranges>

#include "results/roofline.hpp"
#include "results/stalls.hpp"

namespace gpubench {
namespace {

// The share of a level's measured roof that the counted traffic takes.
double load_on(const std::string& level, const Record& record, const DeviceInfo& device) {
  const auto roof = device.roofs.bandwidth_gbps.find(roof_of_level(level));
  if (!record.measured || roof == device.roofs.bandwidth_gbps.end()) return 0;
  return record.measured->gbps.at(level) / roof->second;
}

// The share of the time that a kind of memory takes: its load, or all if warps wait mostly for it.
double time_in(Cause memory, double load, const Counters& counters) {
  std::map<Cause, double> waits = {{memory, 0}};
  for (const auto& [reason, share] : counters.stalls) waits[stall_named(reason).cause] += share;
  const bool leads =
      waits.at(memory) > 0 && waits.at(memory) == std::ranges::max(waits | std::views::values);
  return leads ? 1 : std::min(load, 1.0);
}

double sectors_of(const Accesses& accesses) {
  return accesses.requests * accesses.sectors_per_request;
}

std::optional<Bottleneck> uncoalesced(const Counters& counters, double global_share) {
  const Accesses& loads = counters.loads;
  const Accesses& stores = counters.stores;
  const auto wasted = [](const Accesses& one) {
    return sectors_of(one) - one.requests * std::max(1.0, one.sectors_needed);
  };
  const bool blame_stores = wasted(stores) > wasted(loads);
  const Accesses& worst = blame_stores ? stores : loads;
  if (wasted(worst) <= sectors_of(worst) / 3) return {};
  return Bottleneck{Cause::uncoalesced,
                    fmt::format("uncoalesced {}: {:.3g} sectors a request, {:.2g} would do",
                                blame_stores ? "stores" : "loads", worst.sectors_per_request,
                                std::max(1.0, worst.sectors_needed)),
                    global_share * wasted(worst) /
                        (sectors_of(loads) + sectors_of(stores) + counters.local_sectors)};
}

// The counter also ticks when global traffic gets in the way, so a few mean nothing.
std::optional<Bottleneck> bank_conflicts(const Counters& counters, double l1_load) {
  const double passes = counters.shared_wavefronts;
  const double needed = passes - counters.bank_conflicts;
  if (needed <= 0 || passes < 1.5 * needed) return {};
  return Bottleneck{
      Cause::bank_conflicts,
      fmt::format(
          "bank conflicts: shared memory takes {:.2g} times the passes it needs; pad or swizzle",
          passes / needed),
      time_in(Cause::shared_memory, l1_load * 128 * passes / counters.bytes.at("l1"), counters) *
          counters.bank_conflicts / passes};
}

std::optional<Bottleneck> spills(const Counters& counters, const Record& record,
                                 double global_share) {
  if (counters.local_sectors <= 0) return {};
  return Bottleneck{
      Cause::spills,
      record.launch && record.launch->spill_bytes > 0 ? spills_text(*record.launch)
                                                      : std::string(local_memory_finding),
      global_share * counters.local_sectors /
          (sectors_of(counters.loads) + sectors_of(counters.stores) + counters.local_sectors)};
}

std::string busiest_level(const Counters& counters, const Record& record,
                          const DeviceInfo& device) {
  return std::ranges::max(counters.bytes | std::views::keys, {},
                          [&](const std::string& level) { return load_on(level, record, device); });
}

std::optional<Bottleneck> busy_level(const Counters& counters, const Record& record,
                                     const DeviceInfo& device) {
  const std::string level = busiest_level(counters, record, device);
  const double load = load_on(level, record, device);
  if (load < 0.7) return {};
  const std::string busy = whole_percent(load);
  if (level == "l1" && 2 * 128 * counters.shared_wavefronts > counters.bytes.at("l1"))
    return Bottleneck{Cause::shared_memory,
                      fmt::format("bound by shared memory: {} busy; keep more in registers", busy)};
  if (level == "l1")
    return Bottleneck{
        Cause::global_memory,
        fmt::format("bound by global loads: L1 is {} busy; reuse them through shared memory",
                    busy)};
  const double excess = record.bytes > 0 ? counters.bytes.at(level) / record.bytes : 1;
  if (excess < 1.5)
    return Bottleneck{Cause::roof, fmt::format("{} the roof: {} of {}, by the bytes counted",
                                               load < near_the_limit ? "near" : "at", busy, level)};
  return Bottleneck{Cause::global_memory,
                    fmt::format("bound by {}: {} busy, with {:.3g} times the "
                                "bytes that the problem needs; tile for reuse",
                                level, busy, excess)};
}

// A scheduler issues one instruction a clock, and the FP32 roof needs all of them to be FMAs.
std::optional<Bottleneck> issue_bound(const Record& record) {
  if (!record.measured || record.measured->bound != "compute" || record.measured->fraction < 0.7)
    return {};
  return Bottleneck{Cause::arithmetic,
                    fmt::format("near the roof: {} of {}; other instructions take the rest",
                                whole_percent(record.measured->fraction.value_or(0)),
                                record.measured->compute_roof)};
}

std::optional<Bottleneck> leading_stall(const Counters& counters) {
  if (counters.stalls.empty()) return {};
  const auto& [reason, share] =
      *std::ranges::max_element(counters.stalls, {}, [](const auto& one) { return one.second; });
  const Stall stall = stall_named(reason);
  return Bottleneck{stall.cause, fmt::format("at {} occupancy, warps spend {} of their time {}",
                                             whole_percent(counters.achieved_occupancy),
                                             whole_percent(share), stall.meaning)};
}

}  // namespace

std::string whole_percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string spills_text(const LaunchFacts& launch) {
  return fmt::format(
      "spills: {} bytes a thread beyond its {} registers; give a thread less to hold",
      launch.spill_bytes.value_or(0), launch.registers);
}

std::vector<Bottleneck> faults_in_counters(const Record& record, const DeviceInfo& device) {
  if (!record.counters) return {};
  const Counters& counters = *record.counters;
  const double global_share =
      time_in(Cause::global_memory,
              load_on(busiest_level(counters, record, device), record, device), counters);
  std::vector<Bottleneck> faults;
  for (const auto& fault : {uncoalesced(counters, global_share),
                            bank_conflicts(counters, load_on("l1", record, device)),
                            spills(counters, record, global_share)}) {
    if (fault) faults.push_back(*fault);
  }
  return faults;
}

std::optional<Bottleneck> symptom_in_counters(const Record& record, const DeviceInfo& device) {
  if (!record.counters) return {};
  if (auto busy = busy_level(*record.counters, record, device)) return busy;
  if (auto issue = issue_bound(record)) return issue;
  return leading_stall(*record.counters);
}

// Padding to whole tiles adds some work, so only a wide margin above the formula is a
// contradiction. A short case is nearly all padding and background traffic.
std::optional<std::string> contradicted_formula(const Record& record) {
  if (!record.counters || is_short(record)) return {};
  const auto counts = record.counters->flops | std::views::values;
  const double flops =
      std::accumulate(counts.begin(), counts.end(), 0.0) / record.roofline.products;
  if (record.flops > 0 && (flops < 0.95 * *record.flops || flops > 1.5 * *record.flops)) {
    return fmt::format(R"(the counters saw {:.2f} times the "flops" formula)",
                       flops / *record.flops);
  }
  const double bytes = record.counters->bytes.at("l2");
  if (bytes >= 0.9 * record.bytes) return {};
  return fmt::format(
      R"(only {:.2f} times the declared bytes moved; set "bytes_read" and "bytes_written")",
      bytes / record.bytes);
}

}  // namespace gpubench
