#include "results/noise.hpp"

#include <cmath>

#include "results/statistics.hpp"

namespace gpubench {
namespace {

// What is assumed before any repeat is seen. It weighs as much as this many degrees of freedom:
// the fewer, the more a single pair of runs is doubted, and the sooner repeats take over.
struct AssumedNoise {
  double fraction;
  double floor_us;
  int degrees_of_freedom;
};

constexpr AssumedNoise quiet_gpu{0.003, 0.15, 10};
constexpr AssumedNoise anything_else{0.05, 0, 3};

AssumedNoise assumed_for(Repeat repeat) {
  return repeat.device->is_gpu && !disturbance_of(*repeat.record) ? quiet_gpu : anything_else;
}

double square(double x) { return x * x; }
double log_time(Repeat repeat) { return std::log(repeat.record->time_us.value_or(1)); }

double assumed_variance(Repeat repeat) {
  const Record& record = *repeat.record;
  const AssumedNoise noise = assumed_for(repeat);
  // A 95% interval is about four standard errors wide.
  const auto [low_us, high_us] = record.interval_us.value_or(std::array{0.0, 0.0});
  return square(noise.fraction) + (square(noise.floor_us) + square((high_us - low_us) / 4)) /
                                      square(record.time_us.value_or(1));
}

}  // namespace

double Shift::size() const { return std::log(after_us / before_us); }

double geometric_mean_us(std::span<const Repeat> repeats) {
  if (repeats.size() == 1) return repeats.front().record->time_us.value_or(0);
  std::vector<double> logs;
  std::ranges::transform(repeats, std::back_inserter(logs), log_time);
  return std::exp(mean(logs));
}

std::optional<std::string> disturbance_of(const Record& record) {
  if (record.telemetry.other_processes > 0) return "the device was shared";
  if (record.throttled) return "the device was throttled";
  return std::nullopt;
}

// A moderated t-test: the variance seen between repeats is averaged with the one assumed.
Shift estimate_shift(std::span<const Repeat> before, std::span<const Repeat> after) {
  Shift shift{geometric_mean_us(before), geometric_mean_us(after)};
  const auto count = std::ssize(before) + std::ssize(after);
  double assumed = 0;
  double squares = 0;
  int assumed_weight = quiet_gpu.degrees_of_freedom;
  for (const auto& [side, centre_us] :
       {std::pair(before, shift.before_us), std::pair(after, shift.after_us)}) {
    for (const Repeat repeat : side) {
      assumed += assumed_variance(repeat) / static_cast<double>(count);
      squares += square(log_time(repeat) - std::log(centre_us));
      assumed_weight = std::min(assumed_weight, assumed_for(repeat).degrees_of_freedom);
    }
  }
  shift.degrees_of_freedom = assumed_weight + static_cast<int>(count) - 2;
  shift.deviation = std::sqrt((assumed_weight * assumed + squares) / shift.degrees_of_freedom);
  shift.error = shift.deviation * std::sqrt(1.0 / static_cast<double>(before.size()) +
                                            1.0 / static_cast<double>(after.size()));
  return shift;
}

}  // namespace gpubench
