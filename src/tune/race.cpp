#include "tune/race.hpp"

#include "support/channel.hpp"
#include "tune/search.hpp"

namespace gpubench {
namespace {

struct Candidate {
  const Configuration* configuration;
  Record record;

  double time_us() const { return record.time_us.value_or(0); }
  double margin_us() const { return record.interval_us ? (*record.interval_us)[1] - time_us() : 0; }
};

const Candidate& leader_of(const std::vector<Candidate>& candidates) {
  return *std::ranges::min_element(candidates, {}, &Candidate::time_us);
}

// A configuration is out if even its best sample is well behind.
bool is_contender(const Candidate& candidate, const Candidate& leader) {
  return std::ranges::min(candidate.record.samples_us) <=
         1.02 * leader.time_us() + 4 * resolution_us;
}

bool is_tie(const Candidate& candidate, const Candidate& leader, const SamplingRule& rule) {
  return candidate.time_us() - leader.time_us() <=
         std::max(candidate.margin_us() + leader.margin_us(), rule.precision * leader.time_us());
}

// The first round. Rests would take most of its time, and most kernels draw too little power to
// need them; so it goes without until the GPU throttles, and then starts again with them.
class FirstRound {
 public:
  explicit FirstRound(const RaceContext& context) : context_(&context), glance_(context.method) {
    glance_.sampling = {.min_samples = 2, .max_seconds = 0};
    glance_.rests = false;
    glance_.is_glance = true;
    glance_.is_inspected = false;
  }

  void enter(const Configuration& configuration) {
    Record record = context_->measure(configuration, glance_);
    if (record.status != Status::ok) return context_->publish(record);
    const bool may_be_throttled = record.throttled || !record.telemetry.throttle_reasons;
    if (may_be_throttled && !glance_.rests && glance_.load == Load::burst) {
      glance_.rests = true;
      for (const Candidate& earlier : std::exchange(candidates_, {})) enter(*earlier.configuration);
      return enter(configuration);
    }
    record.race = Race::outraced;
    record.stopped = StopReason::outraced;
    context_->publish(record);
    candidates_.push_back({&configuration, std::move(record)});
  }

  void search(std::span<const Configuration> field, double budget_seconds) {
    const auto start = Clock::now();
    Search search(field, context_->seed);
    constexpr std::size_t round_size = 32;  // fixed, so that a seed means the same on any machine
    while (true) {
      const auto round = search.next(
          round_size, candidates_.empty() ? nullptr : leader_of(candidates_).configuration);
      if (round.empty()) return;
      context_->compile_ahead(round);
      for (const Configuration* one : round) {
        enter(*one);
        if (seconds_since(start) >= budget_seconds) return;
      }
    }
  }

  const std::vector<Candidate>& candidates() const { return candidates_; }

 private:
  const RaceContext* context_;
  Method glance_;
  std::vector<Candidate> candidates_;
};

Candidate measure_in_full(const Configuration& configuration, Race standing,
                          const RaceContext& context) {
  Method method = context.method;
  method.is_inspected = standing == Race::winner;
  Record record = context.measure(configuration, method);
  if (record.status == Status::ok) record.race = standing;
  context.publish(record);
  return {&configuration, std::move(record)};
}

// The fastest of many estimates is biased low, so the winner is measured once more.
void run_final(std::vector<Candidate> finalists, const RaceContext& context) {
  std::ranges::sort(finalists, {}, &Candidate::time_us);
  const auto winner = std::ranges::find_if(finalists, [&](const Candidate& one) {
    return measure_in_full(*one.configuration, Race::winner, context).record.status == Status::ok;
  });
  if (winner == finalists.end()) return;
  for (Candidate& other : std::span(winner + 1, finalists.end())) {
    if (!is_tie(other, *winner, context.method.sampling)) continue;
    other.record.race = Race::tie;
    context.publish(other.record);
  }
}

}  // namespace

void race(std::span<const Configuration> field, const RaceContext& context) {
  if (field.size() == 1) return run_final({{&field.front(), {}}}, context);

  FirstRound first_round(context);
  for (const Configuration& one : field) {
    if (!context.budget_seconds || !one.skip_reason.empty()) first_round.enter(one);
  }
  if (context.budget_seconds) first_round.search(field, *context.budget_seconds);
  if (first_round.candidates().empty()) return;

  std::vector<Candidate> finalists;
  const Candidate& leader = leader_of(first_round.candidates());
  for (const Candidate& candidate : first_round.candidates()) {
    if (!is_contender(candidate, leader)) continue;
    Candidate finalist = measure_in_full(*candidate.configuration, Race::outraced, context);
    if (finalist.record.status == Status::ok) finalists.push_back(std::move(finalist));
  }
  run_final(std::move(finalists), context);
}

}  // namespace gpubench
