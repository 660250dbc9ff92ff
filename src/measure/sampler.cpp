#include "measure/sampler.hpp"

#include <cmath>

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
  for (int count = first_batch_size(rule, guess_us);;) {
    const Batch batch = take(count);
    all.append(batch.spans);
    timing.seconds += batch.seconds;

    const Estimate work = interquartile_mean(all.work_us);
    const Estimate floor = interquartile_mean(all.floor_us);
    timing.time_us = std::max(work.value - floor.value, resolution_us);
    timing.margin_us = std::hypot(work.margin, floor.margin);
    timing.floor_us = floor.value;

    const double allowed_us = std::max(rule.precision * timing.time_us, resolution_us);
    const bool drifting = is_drifting(all.work_us, allowed_us);
    if (timing.margin_us <= allowed_us && !drifting) break;

    const auto taken = static_cast<double>(all.work_us.size());
    const double affordable = (rule.max_seconds - timing.seconds) / (timing.seconds / taken);
    count = static_cast<int>(
        std::max(0.0, std::min({std::ceil(taken / 2), affordable, max_samples - taken})));
    if (count > 0) continue;
    timing.stopped = taken >= max_samples ? StopReason::sample_limit : StopReason::time_budget;
    if (drifting) timing.stopped = StopReason::drifting;
    break;
  }
  for (const double span : all.work_us) timing.samples_us.push_back(span - timing.floor_us);
  return timing;
}

}  // namespace gpubench
