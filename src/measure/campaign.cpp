#include "measure/campaign.hpp"

#include <fmt/format.h>

#include <ranges>

#include "measure/sampler.hpp"
#include "measure/search.hpp"

namespace gpubench {
namespace {

using Field = std::span<const Configuration>;  // one variant's configurations at one shape

std::vector<Field> fields_of(const Workload& workload) {
  std::vector<Field> fields;
  for (Field rest = workload.cases; !rest.empty(); rest = rest.subspan(fields.back().size())) {
    const auto end = std::ranges::find_if(
        rest, [&](const auto& one) { return one.variant != rest.front().variant; });
    fields.emplace_back(rest.begin(), end);
  }
  return fields;
}

struct Entrant {
  const Configuration* configuration;
  Record record;

  double time_us() const { return record.time_us.value_or(0); }
  double margin_us() const { return record.interval_us ? (*record.interval_us)[1] - time_us() : 0; }
};

const Entrant& leader_of(const std::vector<Entrant>& entrants) {
  return *std::ranges::min_element(entrants, {}, &Entrant::time_us);
}

// Noise only ever adds time, so a configuration is out if even its best sample is well behind.
bool is_contender(const Entrant& entrant, const Entrant& leader) {
  return std::ranges::min(entrant.record.samples_us) <= 1.02 * leader.time_us() + 4 * resolution_us;
}

bool is_tie(const Entrant& entrant, const Entrant& leader, const SamplingRule& rule) {
  return entrant.time_us() - leader.time_us() <=
         std::max(entrant.margin_us() + leader.margin_us(), rule.precision * leader.time_us());
}

class Campaign {
 public:
  Campaign(Bench& bench, const Settings& settings, const Listener& listener)
      : bench_(bench), settings_(settings), listener_(listener) {}

  void measure_all(const Workload& workload) {
    for (const Configuration& one : workload.cases)
      measure(workload, one, workload.suite->sampling, std::nullopt);
  }

  void race(const Workload& workload, Field field, std::optional<double> budget_seconds) {
    const SamplingRule& full = workload.suite->sampling;
    if (field.size() == 1) return void(measure(workload, field.front(), full, Race::winner));

    const std::vector<Entrant> heat = run_heat(workload, field, budget_seconds);
    if (heat.empty()) return;
    const Entrant& heat_leader = leader_of(heat);
    std::vector<Entrant> finalists;
    for (const Entrant& entrant : heat) {
      if (is_contender(entrant, heat_leader))
        enter(workload, *entrant.configuration, full, finalists);
    }
    // The fastest of many estimates is biased low, so the winner is measured once more.
    while (!finalists.empty()) {
      const Entrant leader = leader_of(finalists);
      std::erase_if(finalists,
                    [&](const Entrant& one) { return one.configuration == leader.configuration; });
      if (measure(workload, *leader.configuration, full, Race::winner).status != Status::ok)
        continue;
      for (Entrant& other : finalists) {
        if (!is_tie(other, leader, full)) continue;
        other.record.race = Race::tie;
        listener_.finished(other.record);
      }
      return;
    }
  }

 private:
  static constexpr SamplingRule glance{.min_samples = 2, .max_seconds = 0};

  Record measure(const Workload& workload, const Configuration& configuration,
                 const SamplingRule& rule, std::optional<Race> standing) {
    listener_.starting(workload, configuration);
    auto [record, failed_reference] =
        bench_.measure(workload, configuration, {settings_.cache, settings_.load}, rule);
    if (record.status == Status::ok) {
      record.race = standing;
      if (&rule == &glance && record.stopped != StopReason::precise)
        record.stopped = StopReason::outraced;
    }
    if (failed_reference) listener_.finished(*failed_reference);
    listener_.finished(record);
    return record;
  }

  void enter(const Workload& workload, const Configuration& configuration, const SamplingRule& rule,
             std::vector<Entrant>& entrants) {
    Record record = measure(workload, configuration, rule, Race::outraced);
    if (record.status == Status::ok) entrants.push_back({&configuration, std::move(record)});
  }

  std::vector<Entrant> run_heat(const Workload& workload, Field field,
                                std::optional<double> budget_seconds) {
    std::vector<Entrant> entrants;
    for (const Configuration& one : field) {
      if (!budget_seconds || !one.skip_reason.empty()) enter(workload, one, glance, entrants);
    }
    if (!budget_seconds) return entrants;

    const auto start = Clock::now();
    Search search(field, settings_.seed);
    constexpr std::size_t round_size = 32;  // fixed, so that a seed means the same on any machine
    while (true) {
      const auto round =
          search.next(round_size, entrants.empty() ? nullptr : leader_of(entrants).configuration);
      if (round.empty()) return entrants;
      bench_.compile_ahead(workload, round);
      for (const Configuration* one : round) {
        enter(workload, *one, glance, entrants);
        if (seconds_since(start) >= *budget_seconds) return entrants;
      }
    }
  }

  Bench& bench_;
  const Settings& settings_;
  const Listener& listener_;
};

}  // namespace

void require_verifiable(const Plan& plan) {
  for (const Workload& workload : plan) {
    const auto is_checked = [&](const Buffer& buffer) {
      return workload.reference || !buffer.expected_file.empty();
    };
    auto outputs = workload.instance.buffers |
                   std::views::filter([](const Buffer& one) { return is_written(one.role); });
    if (!outputs.empty() && std::ranges::all_of(outputs, is_checked)) continue;
    throw InputError(fmt::format(
        "--best: {} has no reference, so the winner could be a kernel that is fast because it is "
        "wrong\n"
        R"(  name a variant that you trust as the problem's "reference"; it may be the one being tuned)",
        workload.suite->problem.name));
  }
}

void run_campaign(Bench& bench, const Plan& plan, const Settings& settings,
                  const Listener& listener) {
  Campaign campaign(bench, settings, listener);
  if (!settings.best) {
    for (const Workload& workload : plan) campaign.measure_all(workload);
    return;
  }
  // Each race gets an even share of the time that is left.
  double races_left = 0;
  const auto is_race = [](Field field) { return field.size() > 1; };
  for (const Workload& workload : plan)
    races_left += static_cast<double>(std::ranges::count_if(fields_of(workload), is_race));
  const auto start = Clock::now();
  for (const Workload& workload : plan) {
    for (const Field field : fields_of(workload)) {
      std::optional<double> share = settings.budget_seconds;
      if (share && is_race(field)) share = (*share - seconds_since(start)) / races_left--;
      campaign.race(workload, field, share);
    }
  }
}

}  // namespace gpubench
