#include "results/judge.hpp"

#include <fmt/format.h>

#include <cmath>

#include "results/statistics.hpp"

namespace gpubench {
namespace {

// That a comparison of unchanged code calls any case slower, were the threshold zero.
constexpr double false_alarm_chance = 0.01;

}  // namespace

Judge::Judge(double threshold, std::size_t cases)
    : threshold_(std::log1p(threshold)),
      chance_for_each_(false_alarm_chance / static_cast<double>(cases)) {}

double Judge::noise_exceeded_with(double chance, const Shift& shift) {
  const auto [known, is_new] = quantiles_.try_emplace({chance, shift.degrees_of_freedom()});
  if (is_new) known->second = t_exceeded_with(chance, shift.degrees_of_freedom());
  return known->second * shift.standard_error();
}

double Judge::margin(const Shift& shift) { return noise_exceeded_with(0.025, shift); }

// Any one case can raise an alarm, so the chance of a false one is shared out among them.
// "The same" raises none, and needs only its own interval.
Verdict Judge::verdict_on(const Shift& shift) {
  const auto [least, most] = shift.bounds();
  if (std::max(-least, most) + margin(shift) <= threshold_) return Verdict::same;
  const double enough = std::max(threshold_, noise_exceeded_with(chance_for_each_, shift));
  if (least > enough) return Verdict::slower;
  return most < -enough ? Verdict::faster : Verdict::undecided;
}

// By its own interval, which does not allow for the number of cases; or by every repetition.
bool Judge::is_likely_slower(const Shift& shift) {
  return shift.bounds()[0] - margin(shift) > threshold_ ||
         (shift.least_gap && *shift.least_gap + std::min(shift.clock, 0.0) > threshold_);
}

// The fewest runs a side that would decide the case, if its change and noise stayed as they are.
std::string Judge::remedy_for(const Shift& shift) {
  const std::size_t repeats = std::min(shift.runs_before, shift.runs_after);
  if (std::abs(shift.clock) > threshold_ / 2)
    return fmt::format("the clock moved by {:+.1f}%; repeat the runs",
                       100 * std::expm1(shift.clock));
  for (const std::size_t runs : {2, 3, 5, 10, 20}) {
    if (runs <= repeats) continue;
    Shift repeated = shift;
    repeated.runs_before = repeated.runs_after = runs;
    if (verdict_on(repeated) != Verdict::undecided) return fmt::format("try {} runs a side", runs);
  }
  if (shift.lasting_error > 0) return "run both sides on one card, on a quiet host";
  if (margin(shift) < threshold_) return "at the threshold; move --threshold";
  // Until there are several repeats, the noise is mostly assumed.
  return repeats < 5 ? "repeat the runs, or raise --threshold" : "too noisy; raise --threshold";
}

}  // namespace gpubench
