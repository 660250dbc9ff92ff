#include "run/plan_runner.hpp"

#include <fmt/format.h>

#include <ranges>

#include "tune/race.hpp"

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

bool is_race(Field field) { return field.size() > 1; }

RaceContext race_context_for(CaseRunner& runner, const Workload& workload, const Settings& settings,
                             const Listener& listener) {
  const auto measure = [&](const Configuration& configuration, const Method& method) {
    listener.starting(workload, configuration);
    CaseRunner::Outcome outcome = runner.measure(workload, configuration, method);
    if (outcome.failed_reference) listener.finished(*outcome.failed_reference);
    return std::move(outcome.record);
  };
  return {.method = {.cache = settings.cache,
                     .load = settings.load,
                     .sampling = workload.suite->sampling,
                     .inspections = {settings.counters, settings.lines, settings.sanitize}},
          .seed = settings.seed,
          .measure = measure,
          .publish = listener.finished,
          .compile_ahead = [&](auto cases) { runner.compile_ahead(workload, cases); }};
}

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

void run_plan(CaseRunner& runner, const Plan& plan, const Settings& settings,
              const Listener& listener) {
  double races_left = 0;
  for (const Workload& workload : plan) {
    races_left += static_cast<double>(std::ranges::count_if(fields_of(workload), is_race));
  }
  const auto start = Clock::now();
  for (const Workload& workload : plan) {
    RaceContext context = race_context_for(runner, workload, settings, listener);
    if (!settings.best) {
      for (const Configuration& one : workload.cases)
        context.publish(context.measure(one, context.method));
      continue;
    }
    for (const Field field : fields_of(workload)) {
      // Each race gets an even share of the time that is left.
      if (settings.budget_seconds && is_race(field)) {
        context.budget_seconds = (*settings.budget_seconds - seconds_since(start)) / races_left--;
      }
      race(field, context);
    }
  }
}

}  // namespace gpubench
