#include "results/compare.hpp"

#include <fmt/format.h>

#include <cmath>

#include "results/doubts.hpp"
#include "results/judge.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::vector<Repeat> timed_among(std::vector<Repeat> repeats) {
  std::erase_if(repeats, [](Repeat one) { return !is_timed(*one.record); });
  return repeats;
}

CaseSide side_of(const std::vector<Repeat>& repeats, const std::vector<Repeat>& timed) {
  if (repeats.empty()) return {};
  const auto failure =
      std::ranges::find_if(repeats, [](Repeat one) { return is_failure(one.record->status); });
  const Repeat shown = failure != repeats.end() ? *failure : (timed.empty() ? repeats : timed)[0];
  return {shown.record, timed.empty() ? std::nullopt : std::optional(geometric_mean_us(timed)),
          timed.size()};
}

// Another tool verifies nothing, which is no news.
const Record* no_longer_verified(const Pairing& pairing) {
  const auto unverified = std::ranges::find_if(pairing.after, [](Repeat one) {
    return one.record->status == Status::unverified && !foreign_tool_of(*one.run);
  });
  const bool was_verified = std::ranges::any_of(
      pairing.before, [](Repeat one) { return one.record->status == Status::ok; });
  return was_verified && unverified != pairing.after.end() ? unverified->record : nullptr;
}

// Nothing, if it is for the times to say.
std::optional<Verdict> verdict_by_status(const CaseSide& before, const CaseSide& after) {
  const auto fails = [](const CaseSide& side) {
    return side.record != nullptr && is_failure(side.record->status);
  };
  if (fails(after)) return fails(before) && !before.time_us ? Verdict::untimed : Verdict::failed;
  if (before.record == nullptr) return Verdict::added;
  if (!before.time_us) return after.time_us ? Verdict::fixed : Verdict::untimed;
  if (!after.time_us) return Verdict::missing;
  return std::nullopt;
}

// Runs that do not say how their inputs were drawn had small integers by default.
std::optional<std::string> change_of_inputs(const Record& before, const Record& after) {
  if (before.inputs && after.inputs && before.inputs != after.inputs)
    return fmt::format("other inputs: {}, and was {}", *after.inputs, *before.inputs);
  if (!before.inputs && after.inputs.value_or("").find(drawn_from_all_bits) != std::string::npos)
    return fmt::format("other inputs: {}, and the base's integers were under 100", *after.inputs);
  return std::nullopt;
}

std::vector<std::string> remarks_on(const Pairing& pairing, const CaseComparison& result) {
  std::vector<std::string> remarks;
  const Record& before = *result.before.record;
  const Record& after = *result.after.record;
  if (before.knobs != after.knobs && case_identity(before) != case_identity(after)) {
    remarks.push_back("the winner was " + to_text(before.knobs));
  }
  if (const auto change = change_of_inputs(before, after)) remarks.push_back(*change);
  for (const auto* side : {&pairing.before, &pairing.after}) {
    for (const Repeat repeat : *side) {
      const auto disturbance = disturbance_of(*repeat.record);
      if (disturbance && !contains(remarks, *disturbance)) remarks.push_back(*disturbance);
    }
  }
  return remarks;
}

CaseComparison compare_case(const Pairing& pairing, const NoiseModel& noise, Judge& judge) {
  const std::vector<Repeat> before = timed_among(pairing.before);
  const std::vector<Repeat> after = timed_among(pairing.after);
  CaseComparison result{.before = side_of(pairing.before, before),
                        .after = side_of(pairing.after, after),
                        .conditions = pairing.conditions};
  if (const auto verdict = verdict_by_status(result.before, result.after)) {
    result.verdict = *verdict;
    if (!is_timed(result.record())) result.remark = outcome_of(result.record());
    return result;
  }
  if (const Record* unverified = no_longer_verified(pairing)) {
    result.verdict = Verdict::failed;
    result.remark = "was ok, and is now " + outcome_of(*unverified);
    return result;
  }
  const Shift shift = noise.estimate_shift(before, after);
  result.verdict = judge.verdict_on(shift);
  result.change = std::expm1(shift.size);
  result.interval = {std::expm1(shift.bounds()[0] - judge.margin(shift)),
                     std::expm1(shift.bounds()[1] + judge.margin(shift))};
  std::vector<std::string> remarks = remarks_on(pairing, result);
  if (result.verdict == Verdict::undecided) {
    // On a busy host every interval is too wide to say anything, but a case may speak for itself.
    result.is_likely_slower =
        judge.is_likely_slower(shift) ||
        (noise.busy_runs() > 0 &&
         judge.verdict_on(NoiseModel().estimate_shift(before, after)) == Verdict::slower);
    if (result.is_likely_slower) remarks.insert(remarks.begin(), "likely slower");
    remarks.push_back(judge.remedy_for(shift));
  }
  result.remark = join(remarks, "; ");
  return result;
}

std::set<std::string> all_of(std::span<const Run> runs, std::string DeviceInfo::* fact) {
  std::set<std::string> values;
  for (const Run& run : runs) {
    for (const DeviceInfo& device : run.devices) values.insert(device.*fact);
  }
  values.erase("");
  return values;
}

std::vector<std::string> caveats_of(std::span<const Run> before, std::span<const Run> after) {
  const auto differs = [&](std::string DeviceInfo::* fact) {
    const auto old_values = all_of(before, fact);
    const auto new_values = all_of(after, fact);
    return !old_values.empty() && !new_values.empty() && old_values != new_values;
  };
  std::vector<std::string> caveats;
  if (differs(&DeviceInfo::driver)) {
    caveats.push_back(fmt::format("driver: {} against {}",
                                  fmt::join(all_of(before, &DeviceInfo::driver), " and "),
                                  fmt::join(all_of(after, &DeviceInfo::driver), " and ")));
  }
  if (differs(&DeviceInfo::uuid)) {
    caveats.emplace_back("not the same card, which widens the intervals; run both sides on one");
  }
  return caveats;
}

void refuse_profiled(std::span<const Run> runs, std::string_view side) {
  for (const Run& run : runs) {
    const auto profiled = std::ranges::find_if(run.records, &Record::profiled);
    if (profiled == run.records.end()) continue;
    throw InputError(fmt::format(
        "on the {} side, {} was timed under a profiler or sanitizer, which distorts times\n"
        "  measure it again with a plain `gpubench run`",
        side, case_name(*profiled)));
  }
}

[[noreturn]] void refuse_unrelated(std::span<const Pairing> pairings,
                                   std::vector<std::string> lines) {
  lines.insert(lines.begin(), "the runs have no timed case in common");
  if (!pairings.empty() && !pairings.front().before.empty() && !pairings.back().after.empty()) {
    lines.push_back(fmt::format("base has cases like {}, and new like {}",
                                case_name(*pairings.front().before.front().record),
                                case_name(*pairings.back().after.front().record)));
  }
  lines.emplace_back("compare runs of the same suite, with the same shapes and knobs");
  throw InputError(join(lines, "\n  "));
}

}  // namespace

std::string CaseComparison::name() const {
  return case_name(record()) + (conditions.empty() ? "" : " (" + conditions + ')');
}

std::size_t Comparison::likely_regressions() const {
  return std::ranges::count(cases, true, &CaseComparison::is_likely_slower);
}

std::optional<double> Comparison::unseen_slowdown() const {
  std::optional<double> most;
  for (const CaseComparison& one : cases) {
    if (one.interval && !is_regression(one.verdict))
      most = std::max(most.value_or(0), one.interval->back());
  }
  return most;
}

Comparison compare_runs(std::span<const Run> before, std::span<const Run> after, double threshold) {
  refuse_profiled(before, "base");
  refuse_profiled(after, "new");
  Conditions conditions(before);
  const Conditions new_conditions(after);
  Comparison comparison{
      threshold, {}, conditions.differences_from(new_conditions), caveats_of(before, after)};
  conditions.also_label_like(new_conditions);

  const std::vector<Pairing> pairings = pair_cases(before, after, conditions);
  const auto in_common = std::ranges::count_if(pairings, [](const Pairing& pairing) {
    return !pairing.after.empty() && !timed_among(pairing.before).empty();
  });
  if (in_common == 0) refuse_unrelated(pairings, comparison.differences);

  const NoiseModel noise(before, after);
  if (const std::size_t busy = noise.busy_runs(); busy > 0) {
    comparison.caveats.push_back(
        fmt::format("the host was busy during {}, so its times tell little; use a quiet machine",
                    counted(busy, "run")));
  }
  Judge judge(threshold, in_common);
  // Ties stay in the runs' order.
  std::multimap<std::tuple<Verdict, bool, double>, CaseComparison> ranked;
  std::size_t with_other_inputs = 0;
  for (const Pairing& pairing : pairings) {
    CaseComparison one = compare_case(pairing, noise, judge);
    if (one.change && change_of_inputs(*one.before.record, *one.after.record)) ++with_other_inputs;
    const std::tuple rank(one.verdict, !one.is_likely_slower, -std::abs(one.change.value_or(0)));
    ranked.emplace(rank, std::move(one));
  }
  if (with_other_inputs > 0)
    comparison.caveats.push_back(fmt::format("the inputs differ in {}; the remarks say how",
                                             counted(with_other_inputs, "case")));
  for (auto& [rank, one] : ranked) comparison.cases.push_back(std::move(one));
  return comparison;
}

}  // namespace gpubench
