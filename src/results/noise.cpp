#include "results/noise.hpp"

#include <cmath>

#include "results/statistics.hpp"

namespace gpubench {
namespace {

// What is assumed before any repeat is seen. It weighs as much as so many degrees of freedom:
// the fewer, the more a single pair of runs is doubted, and the sooner repeats take over.
struct AssumedNoise {
  double fraction;
  double floor_us;
  int degrees_of_freedom;
};

// docs/ci.md has the measurements behind these.
constexpr AssumedNoise steady_noise{0.0015, 0.12, 10};
constexpr AssumedNoise host_noise{0.05, 1, 5};

// Google Benchmark's files name no GPU, but manual time is how it measures one.
bool depends_on_host(const Run& run, const Record& record) {
  const bool on_gpu =
      run.devices.at(record.device).is_gpu || record.variant.ends_with("manual_time");
  return !on_gpu || record.crosses_link;
}

bool is_steady(Repeat repeat) {
  return !depends_on_host(*repeat.run, *repeat.record) && !disturbance_of(*repeat.record);
}

double square(double x) { return x * x; }
double log_time(Repeat repeat) { return std::log(repeat.record->time_us.value_or(1)); }

// Within its process. A 95% interval is about four standard errors wide.
double relative_error_of(const Record& record) {
  const auto [low_us, high_us] = record.interval_us.value_or(std::array{0.0, 0.0});
  return (high_us - low_us) / 4 / record.time_us.value_or(1);
}

// A busy host can slow every sample of one case alike, and leave its interval narrow. So all of a
// run's cases are doubted as much as its worst. Short ones are no sign: they scatter on any host.
double unrest_of(const Run& run) {
  constexpr double short_us = 100;
  double unrest = 0;
  for (const Record& record : run.records) {
    if (record.time_us > short_us && record.race != Race::outraced &&
        depends_on_host(run, record)) {
      unrest = std::max(unrest, relative_error_of(record));
    }
  }
  return unrest;
}

}  // namespace

NoiseModel::NoiseModel(std::span<const Run> before, std::span<const Run> after) {
  for (const auto runs : {before, after}) {
    for (const Run& run : runs) unrest_[&run] = unrest_of(run);
  }
}

std::size_t NoiseModel::busy_runs() const {
  return std::ranges::count_if(
      unrest_, [](const auto& entry) { return entry.second > 2 * host_noise.fraction; });
}

double NoiseModel::assumed_deviation(Repeat repeat) const {
  const Record& record = *repeat.record;
  const AssumedNoise noise = is_steady(repeat) ? steady_noise : host_noise;
  // Other tools time the host over a loop, in which the cost of one reading vanishes.
  const bool has_floor = is_steady(repeat) || record.launch_floor_us.has_value();
  const double floor = has_floor ? noise.floor_us / record.time_us.value_or(1) : 0;
  return std::max({std::hypot(noise.fraction, floor), relative_error_of(record),
                   depends_on_host(*repeat.run, record) ? unrest_.at(repeat.run) : 0});
}

// A moderated t-test: the variance seen between repeats is averaged with the one assumed.
Shift NoiseModel::estimate_shift(std::span<const Repeat> before,
                                 std::span<const Repeat> after) const {
  const auto count = static_cast<int>(before.size() + after.size());
  const double old_centre = std::log(geometric_mean_us(before));
  const double new_centre = std::log(geometric_mean_us(after));
  double assumed_variance = 0;
  double squares = 0;
  int weight = steady_noise.degrees_of_freedom;
  for (const auto& [side, centre] : {std::pair(before, old_centre), std::pair(after, new_centre)}) {
    for (const Repeat repeat : side) {
      assumed_variance += square(assumed_deviation(repeat)) / count;
      squares += square(log_time(repeat) - centre);
      if (!is_steady(repeat)) weight = host_noise.degrees_of_freedom;
    }
  }
  Shift shift{.size = new_centre - old_centre, .degrees_of_freedom = weight + count - 2};
  shift.deviation = std::sqrt((weight * assumed_variance + squares) / shift.degrees_of_freedom);
  shift.error =
      shift.deviation * std::sqrt(count / static_cast<double>(before.size() * after.size()));
  return shift;
}

double geometric_mean_us(std::span<const Repeat> repeats) {
  if (repeats.size() == 1) return repeats.front().record->time_us.value_or(0);
  std::vector<double> logs;
  std::ranges::transform(repeats, std::back_inserter(logs), log_time);
  return std::exp(mean(logs));
}

std::optional<std::string> disturbance_of(const Record& record) {
  if (record.profiled) return "timed under a profiler";
  if (record.telemetry.other_processes > 0) return "the device was shared";
  if (record.throttled) return "the device was throttled";
  if (record.stopped == StopReason::drifting) return "the time was drifting";
  return std::nullopt;
}

}  // namespace gpubench
