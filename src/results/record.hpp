// What became of one case. docs/run-format.md describes each field for users.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/traffic.hpp"
#include "results/counters.hpp"
#include "results/source_line.hpp"
#include "support/bindings.hpp"
#include "support/error.hpp"
#include "support/reflection.hpp"

namespace gpubench {

// No time below this is reported, and no interval need be narrower: timers cannot resolve less.
constexpr double resolution_us = 0.05;

// How a cold cache was emptied. Runs that name no method read.
enum class FlushMethod : std::uint8_t { read, same_mix };
constexpr auto names_of(FlushMethod /*tag*/) { return std::array{"read", "same_mix"}; }

enum class Load : std::uint8_t { burst, sustained };
constexpr auto names_of(Load /*tag*/) { return std::array{"burst", "sustained"}; }

enum class StopReason : std::uint8_t { precise, time_budget, sample_limit, drifting, outraced };
constexpr auto names_of(StopReason /*tag*/) {
  return std::array{"precise", "time_budget", "sample_limit", "drifting", "outraced"};
}

// How a configuration fared under --best, among those of its variant and shape.
enum class Race : std::uint8_t { winner, tie, outraced };
constexpr auto names_of(Race /*tag*/) { return std::array{"winner", "tie", "outraced"}; }

// The device's state just after the last sample. Null where it cannot be read.
struct Telemetry {
  std::optional<double> sm_clock_mhz;
  std::optional<double> memory_clock_mhz;
  std::optional<double> power_w;
  std::optional<double> temperature_c;
  std::optional<std::vector<std::string>> throttle_reasons;
  std::optional<int> other_processes;
  GPUBENCH_FIELDS(sm_clock_mhz, memory_clock_mhz, power_w, temperature_c, throttle_reasons,
                  other_processes)
};

// Of a variant that is one launch.
struct LaunchFacts {
  std::array<std::int64_t, 3> grid{};
  std::array<std::int64_t, 3> block{};
  int registers = 0;
  std::optional<int> spill_bytes;  // stores, for each thread; unknown for a ready cubin
  int local_bytes = 0;             // spills and stack, for each thread
  std::int64_t shared_bytes = 0;   // static and dynamic, for each block
  int blocks_per_sm = 0;
  double occupancy = 0;  // the share of an SM's threads that can be resident
  GPUBENCH_FIELDS(grid, block, registers, spill_bytes, local_bytes, shared_bytes, blocks_per_sm,
                  occupancy)
};

struct RooflinePoint {
  std::optional<double> intensity;  // FLOPs for each byte
  std::string intensity_kind = "algorithmic";
  std::string compute_roof = "fp32";
  int products = 1;                  // instructions of that roof for each useful one
  std::optional<std::string> bound;  // "compute", "launch", "link", "dram" or a cache
  std::optional<double> fraction;    // least possible time over measured time
  bool above_roof = false;
  GPUBENCH_FIELDS(intensity, intensity_kind, compute_roof, products, bound, fraction, above_roof)
};

struct Record {
  std::string problem;
  Bindings shape;
  std::string variant;
  Bindings knobs;
  std::size_t device = 0;
  bool vendor = false;
  bool reference = false;  // the others were checked against it, and it against itself

  Status status = Status::skipped;
  std::optional<std::string> reason;
  std::optional<double> relative_error;
  std::optional<std::string> inputs;  // how each was drawn, or that it was fixed

  CacheState cache = CacheState::cold;
  std::optional<FlushMethod> flush;
  Load load = Load::burst;
  std::optional<double> time_us;
  std::optional<std::array<double, 2>> interval_us;  // 95%, from this process's samples
  std::vector<double> samples_us;                    // the launch floor is already subtracted
  std::optional<double> launch_floor_us;
  std::optional<double> host_us;    // what one call costs the host
  bool waits_for_host = false;      // the GPU began before the host had queued it all
  std::optional<double> clock_mhz;  // counted on the device, between bursts
  std::optional<StopReason> stopped;
  std::optional<double> sampling_seconds;
  std::optional<Race> race;
  std::map<std::string, double> stages_us;  // parts of the variant, each timed alone
  std::optional<double> ideal_us;           // the longest of them: a perfect pipeline

  std::optional<double> flops;
  double bytes = 0;
  double bytes_read = 0;
  double bytes_written = 0;
  double bytes_in_place = 0;  // both read and written
  bool crosses_link = false;  // the buffers are in host memory
  std::optional<double> gflops;
  std::optional<double> gbps;
  RooflinePoint roofline;
  std::optional<double> attainable_us;  // what this device can reach for this work
  std::optional<double> headroom;       // the time over that

  std::optional<Counters> counters;
  std::optional<MeasuredPoint> measured;
  std::vector<SourceLine> lines;                // worst first
  std::optional<std::string> inspection_error;  // why those that were asked for are missing
  std::optional<Cause> cause;
  std::optional<std::string> diagnosis;

  bool profiled = false;  // timed under ncu, nsys or a sanitizer, which distort times
  bool throttled = false;
  bool fixed_addresses = false;  // its buffers lie at the same physical ones in every process
  Telemetry telemetry;
  std::optional<std::string> compiler;
  std::optional<LaunchFacts> launch;
  std::map<std::string, std::string> notes;     // from the variant itself
  std::map<std::string, double> user_counters;  // from Google Benchmark

  GPUBENCH_FIELDS(problem, shape, variant, knobs, device, vendor, reference, status, reason,
                  relative_error, inputs, cache, flush, load, time_us, interval_us, samples_us,
                  launch_floor_us, host_us, waits_for_host, clock_mhz, stopped, sampling_seconds,
                  race, stages_us, ideal_us, flops, bytes, bytes_read, bytes_written,
                  bytes_in_place, crosses_link, gflops, gbps, roofline, attainable_us, headroom,
                  counters, measured, lines, inspection_error, cause, diagnosis, profiled,
                  throttled, fixed_addresses, telemetry, compiler, launch, notes, user_counters)
};

constexpr std::string_view drawn_from_all_bits = "drawn from all of ";  // and then the type

// "matmul m=64 n=64 k=64", "tiled TILE=16", and the two together.
std::string workload_name(const Record& record);
std::string configuration_name(const Record& record);
std::string case_name(const Record& record);

// Equal for the same case in any run, in whatever order its names were written.
std::string case_identity(std::string_view problem, Bindings shape, std::string_view variant,
                          Bindings knobs);
std::string case_identity(const Record& record);
std::string variant_identity(const Record& record);  // whatever the knobs

Traffic traffic_of(const Record& record);
std::optional<FlushMethod> flush_of(const Record& record);  // nothing for a warm cache

bool is_timed(const Record& record);
std::string outcome_of(const Record& record);  // its status, and the first line of the reason
// Nothing without a vendor's record, or unless this one is `ok`.
std::optional<double> speedup_over(const Record* vendor, const Record& record);

}  // namespace gpubench
