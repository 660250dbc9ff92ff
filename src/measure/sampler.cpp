#include "measure/sampler.hpp"

#include <cmath>
#include <utility>

#include "results/statistics.hpp"

namespace gpubench {
namespace {

constexpr int max_samples = 1000;

// Short cases are cheap to sample, so they start with more than the floor: five lucky samples
// should not end the matter.
int first_batch_size(const SamplingRule& rule, double guess_us) {
  constexpr double cheap_us = 1000;
  constexpr double most = 12;
  return std::max(rule.min_samples, static_cast<int>(std::min(cheap_us / guess_us, most)));
}

// A trend can leave the interval narrow and the estimate meaningless.
bool is_drifting(std::span<const double> samples, double allowed_us) {
  if (samples.size() < 4) return false;
  const Estimate early = interquartile_mean(samples.first(samples.size() / 2));
  const Estimate late = interquartile_mean(samples.last(samples.size() / 2));
  return std::abs(late.value - early.value) >
         std::max(2 * allowed_us, std::hypot(early.margin, late.margin));
}

}  // namespace

Timing sample(const TakeBatch& take, const SamplingRule& rule, double guess_us) {
  Timing timing;
  Spans all;
  bool was_precise = false;
  for (int count = first_batch_size(rule, guess_us); count > 0;) {
    const auto [spans, seconds] = take(count);
    all.append(spans);
    // In pairs, since the floor moves from one sample to the next. But a hiccup in one would make
    // its sample impossibly fast, and a roof is the fastest sample.
    const double most_floor_us = 2 * interquartile_mean(all.floor_us).value;
    std::ranges::transform(spans.work_us, spans.floor_us, std::back_inserter(timing.samples_us),
                           [&](double work_us, double floor_us) {
                             return work_us - std::min(floor_us, most_floor_us);
                           });
    timing.seconds += seconds;

    const Estimate estimate = interquartile_mean(timing.samples_us);
    timing.time_us = std::max(estimate.value, resolution_us);
    timing.margin_us = estimate.margin;
    const double allowed_us = std::max(rule.precision * timing.time_us, resolution_us);
    const bool drifting = is_drifting(timing.samples_us, allowed_us);
    const bool is_precise = timing.margin_us <= allowed_us && !drifting;
    // A few samples can agree by luck, so unless they agree very well, the next batch must too.
    const bool may_be_luck = timing.samples_us.size() < 30 && timing.margin_us > allowed_us / 2;
    const bool is_confirmed = std::exchange(was_precise, is_precise) || !may_be_luck;
    if (is_precise && is_confirmed) {
      timing.stopped = StopReason::precise;
      break;
    }

    const auto taken = static_cast<double>(timing.samples_us.size());
    const double affordable = (rule.max_seconds - timing.seconds) / (timing.seconds / taken);
    count = static_cast<int>(
        std::max(0.0, std::min({std::ceil(taken / 2), affordable, max_samples - taken})));
    timing.stopped = taken >= max_samples ? StopReason::sample_limit : StopReason::time_budget;
    if (drifting) timing.stopped = StopReason::drifting;
  }
  timing.floor_us = interquartile_mean(all.floor_us).value;
  if (!all.clock_mhz.empty()) timing.clock_mhz = interquartile_mean(all.clock_mhz).value;
  if (!all.host_us.empty()) timing.host_us = interquartile_mean(all.host_us).value;
  timing.waits_for_host =
      4 * all.late_runs > std::ssize(all.work_us);  // fewer are left out as outliers
  return timing;
}

}  // namespace gpubench
