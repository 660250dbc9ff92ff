#include "results/noise.hpp"

#include <cmath>

#include "results/doubts.hpp"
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
constexpr AssumedNoise steady_noise{0.003, 0.12, 30};
constexpr AssumedNoise many_launches_noise{0.003, 0.3, 30};
constexpr AssumedNoise placement_noise{0.01, 0.12, 30};
constexpr AssumedNoise host_noise{0.05, 1, 5};
// Of the difference between two of one model. Most cases agree far better, but a few are 8% apart.
constexpr AssumedNoise card_noise{0.025, 0.1, 0};
constexpr double busy_unrest = 2 * host_noise.fraction;
constexpr int refuted_weight = 2;  // once repeats scatter twice as much as was assumed

// Google Benchmark's files name no GPU, but manual time is how it measures one.
bool depends_on_host(const Run& run, const Record& record) {
  const bool on_gpu =
      run.devices.at(record.device).is_gpu || record.variant.ends_with("manual_time");
  return !on_gpu || record.crosses_link;
}

bool is_steady(Repeat repeat) {
  return !depends_on_host(*repeat.run, *repeat.record) && !disturbance_of(*repeat.record);
}

// A case that overflows the last cache and stays far from its roof may do so through conflicts,
// which differ with where its pages lie.
bool depends_on_placement(Repeat repeat) {
  constexpr double near_roof = 0.6;
  const Record& record = *repeat.record;
  const auto& caches = repeat.run->devices.at(record.device).caches;
  return !record.fixed_addresses && !caches.empty() &&
         record.bytes > static_cast<double>(caches.back().bytes) &&
         record.roofline.fraction.value_or(0) < near_roof;
}

AssumedNoise noise_of(Repeat repeat) {
  if (!is_steady(repeat)) return host_noise;
  if (depends_on_placement(repeat)) return placement_noise;
  return repeat.record->launch ? steady_noise : many_launches_noise;
}

double square(double x) { return x * x; }
double log_time(Repeat repeat) { return std::log(repeat.record->time_us.value_or(1)); }

// Nothing unless every repeat has one.
std::optional<double> mean_log_clock(std::span<const Repeat> side) {
  std::vector<double> logs;
  for (const Repeat repeat : side) {
    if (!(repeat.record->clock_mhz > 0)) return std::nullopt;
    logs.push_back(std::log(repeat.record->clock_mhz.value_or(1)));
  }
  return mean(logs);
}

double clock_shift(std::span<const Repeat> before, std::span<const Repeat> after) {
  const auto old_clock = mean_log_clock(before);
  const auto new_clock = mean_log_clock(after);
  return old_clock && new_clock ? *new_clock - *old_clock : 0;
}

bool on_other_cards(std::span<const Repeat> before, std::span<const Repeat> after) {
  const auto cards_of = [](std::span<const Repeat> side) {
    std::set<std::string_view> cards;
    for (const Repeat repeat : side)
      cards.insert(repeat.run->devices.at(repeat.record->device).uuid);
    return cards;
  };
  return cards_of(before) != cards_of(after);
}

// Within its process. A 95% interval is about four standard errors wide.
double relative_error_of(const Record& record) {
  const auto [low_us, high_us] = record.interval_us.value_or(std::array{0.0, 0.0});
  return (high_us - low_us) / 4 / record.time_us.value_or(1);
}

// What all the samples of a case say of its scatter. A few of them can agree by luck.
struct Scatter {
  double of_one_sample = 0;
  int degrees_of_freedom = 0;

  double error_of(const Record& record) const {
    const auto count = static_cast<double>(record.samples_us.size());
    return count > 0 ? of_one_sample / std::sqrt(count) : 0;
  }
};

Scatter scatter_among(std::span<const Repeat> before, std::span<const Repeat> after) {
  double squares = 0;
  double samples = 0;
  int freedom = 0;
  for (const auto side : {before, after}) {
    for (const Repeat repeat : side) {
      const auto count = static_cast<double>(repeat.record->samples_us.size());
      squares += square(relative_error_of(*repeat.record) * count);
      samples += count;
      freedom += static_cast<int>(count / 2);  // the estimate rests on the middle half
    }
  }
  return {samples > 0 ? std::sqrt(squares / samples) : 0, freedom};
}

// Each run is one, and Google Benchmark has its own. A sample of gpubench's is not: those of one
// process agree far better than two processes do.
std::vector<double> repetitions_us(std::span<const Repeat> side) {
  std::vector<double> times_us;
  for (const auto [record, run] : side) {
    const double time_us = record->time_us.value_or(0);
    times_us.push_back(time_us);
    if (foreign_tool_of(*run) != "Google Benchmark") continue;
    if (record->samples_us.size() > 1) {
      times_us.pop_back();
      times_us.insert(times_us.end(), record->samples_us.begin(), record->samples_us.end());
    } else if (record->interval_us) {  // of aggregates alone; ten lie within three of its margins
      for (const double end_us : *record->interval_us)
        times_us.push_back(time_us + 3 * (end_us - time_us));
    }
  }
  return times_us;
}

// Less what the timer cannot tell, within which repetitions fall into two groups by chance.
std::optional<double> least_gap_between(std::span<const Repeat> before,
                                        std::span<const Repeat> after) {
  constexpr std::size_t enough = 3;
  const std::vector<double> old_us = repetitions_us(before);
  const std::vector<double> new_us = repetitions_us(after);
  if (old_us.size() < enough || new_us.size() < enough || std::ranges::min(new_us) <= 0)
    return std::nullopt;
  const double floor_us =
      before.front().record->launch_floor_us ? noise_of(before.front()).floor_us : 0;
  return std::log(std::ranges::min(new_us) / (std::ranges::max(old_us) + floor_us));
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

std::array<double, 2> Shift::bounds() const {
  return {size + std::min(clock, 0.0), size + std::max(clock, 0.0)};
}

int Shift::degrees_of_freedom() const {
  return assumed_weight + static_cast<int>(runs_before + runs_after) - 2;
}

double Shift::standard_error() const {
  const double share = 1 / static_cast<double>(runs_before) + 1 / static_cast<double>(runs_after);
  return std::hypot(deviation * std::sqrt(share), lasting_error);
}

NoiseModel::NoiseModel(std::span<const Run> before, std::span<const Run> after) {
  for (const auto runs : {before, after}) {
    for (const Run& run : runs) unrest_[&run] = unrest_of(run);
  }
}

std::size_t NoiseModel::busy_runs() const {
  return std::ranges::count_if(unrest_,
                               [](const auto& entry) { return entry.second > busy_unrest; });
}

double NoiseModel::assumed_deviation(Repeat repeat) const {
  const Record& record = *repeat.record;
  const AssumedNoise noise = noise_of(repeat);
  // Other tools time the host over a loop, in which the cost of one reading vanishes.
  const bool has_floor = is_steady(repeat) || record.launch_floor_us.has_value();
  const double floor = has_floor ? noise.floor_us / record.time_us.value_or(1) : 0;
  return std::max(std::hypot(noise.fraction, floor), unrest_around(repeat));
}

double NoiseModel::unrest_around(Repeat repeat) const {
  const auto unrest = unrest_.find(repeat.run);
  return unrest != unrest_.end() && depends_on_host(*repeat.run, *repeat.record) ? unrest->second
                                                                                 : 0;
}

// Another card, or a spell of other work on the host, shifts all of one side's repeats alike.
double NoiseModel::lasting_error(std::span<const Repeat> before,
                                 std::span<const Repeat> after) const {
  double unrest = 0;
  for (const auto side : {before, after}) {
    for (const Repeat repeat : side) unrest = std::max(unrest, unrest_around(repeat));
  }
  if (unrest > busy_unrest) return unrest;
  if (!on_other_cards(before, after)) return 0;
  return std::hypot(card_noise.fraction, card_noise.floor_us / geometric_mean_us(before));
}

// A moderated t-test: the variance seen between repeats is averaged with the one assumed, which
// may raise it but never lowers it.
Shift NoiseModel::estimate_shift(std::span<const Repeat> before,
                                 std::span<const Repeat> after) const {
  const auto count = static_cast<int>(before.size() + after.size());
  const double old_centre = std::log(geometric_mean_us(before));
  const double new_centre = std::log(geometric_mean_us(after));
  const Scatter scatter = scatter_among(before, after);
  double assumed_variance = 0;
  double squares = 0;
  int weight = steady_noise.degrees_of_freedom;
  for (const auto& [side, centre] : {std::pair(before, old_centre), std::pair(after, new_centre)}) {
    for (const Repeat repeat : side) {
      const double assumed = assumed_deviation(repeat);
      const double sampled =
          std::max(relative_error_of(*repeat.record), scatter.error_of(*repeat.record));
      assumed_variance += square(std::max(assumed, sampled)) / count;
      if (sampled > assumed && scatter.degrees_of_freedom > 0)
        weight = std::min(weight, scatter.degrees_of_freedom);
      squares += square(log_time(repeat) - centre);
      if (!is_steady(repeat)) weight = std::min(weight, host_noise.degrees_of_freedom);
    }
  }
  const int seen = count - 2;
  const double seen_variance = squares / std::max(seen, 1);
  if (seen_variance > 4 * assumed_variance) weight = refuted_weight;
  const double variance = (weight * assumed_variance + squares) / (weight + seen);
  return {.size = new_centre - old_centre,
          .clock = clock_shift(before, after),
          .deviation = std::sqrt(std::max(variance, seen_variance)),
          .lasting_error = lasting_error(before, after),
          .runs_before = before.size(),
          .runs_after = after.size(),
          .assumed_weight = weight,
          .least_gap = least_gap_between(before, after)};
}

double geometric_mean_us(std::span<const Repeat> repeats) {
  if (repeats.size() == 1) return repeats.front().record->time_us.value_or(0);
  std::vector<double> logs;
  std::ranges::transform(repeats, std::back_inserter(logs), log_time);
  return std::exp(mean(logs));
}

}  // namespace gpubench
