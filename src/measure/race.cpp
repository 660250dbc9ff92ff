#include "measure/race.hpp"

#include "measure/sampler.hpp"
#include "measure/search.hpp"

namespace gpubench {
namespace {

struct Entrant {
  const Configuration* configuration;
  Record record;

  double time_us() const { return record.time_us.value_or(0); }
  double margin_us() const { return record.interval_us ? (*record.interval_us)[1] - time_us() : 0; }
};

const Entrant& leader_of(const std::vector<Entrant>& entrants) {
  return *std::ranges::min_element(entrants, {}, &Entrant::time_us);
}

// A configuration is out if even its best sample is well behind.
bool is_contender(const Entrant& entrant, const Entrant& leader) {
  return std::ranges::min(entrant.record.samples_us) <= 1.02 * leader.time_us() + 4 * resolution_us;
}

bool is_tie(const Entrant& entrant, const Entrant& leader, const SamplingRule& rule) {
  return entrant.time_us() - leader.time_us() <=
         std::max(entrant.margin_us() + leader.margin_us(), rule.precision * leader.time_us());
}

// The first round. Rests would take most of its time, and most kernels draw too little power to
// need them; so it goes without until the GPU throttles, and then starts again with them.
class Heat {
 public:
  explicit Heat(const RaceCourse& course) : course_(&course), glance_(course.method) {
    glance_.sampling = {.min_samples = 2, .max_seconds = 0};
    glance_.rests = false;
    glance_.is_glance = true;
    glance_.is_inspected = false;
  }

  void enter(const Configuration& configuration) {
    Record record = course_->measure(configuration, glance_);
    if (record.status != Status::ok) return course_->publish(record);
    const bool may_be_throttled = record.throttled || !record.telemetry.throttle_reasons;
    if (may_be_throttled && !glance_.rests && glance_.load == Load::burst) {
      glance_.rests = true;
      for (const Entrant& earlier : std::exchange(entrants_, {})) enter(*earlier.configuration);
      return enter(configuration);
    }
    record.race = Race::outraced;
    record.stopped = StopReason::outraced;
    course_->publish(record);
    entrants_.push_back({&configuration, std::move(record)});
  }

  void search(std::span<const Configuration> field, double budget_seconds) {
    const auto start = Clock::now();
    Search search(field, course_->seed);
    constexpr std::size_t round_size = 32;  // fixed, so that a seed means the same on any machine
    while (true) {
      const auto round =
          search.next(round_size, entrants_.empty() ? nullptr : leader_of(entrants_).configuration);
      if (round.empty()) return;
      course_->compile_ahead(round);
      for (const Configuration* one : round) {
        enter(*one);
        if (seconds_since(start) >= budget_seconds) return;
      }
    }
  }

  const std::vector<Entrant>& entrants() const { return entrants_; }

 private:
  const RaceCourse* course_;
  Method glance_;
  std::vector<Entrant> entrants_;
};

Entrant measure_in_full(const Configuration& configuration, Race standing,
                        const RaceCourse& course) {
  Method method = course.method;
  method.is_inspected = standing == Race::winner;
  Record record = course.measure(configuration, method);
  if (record.status == Status::ok) record.race = standing;
  course.publish(record);
  return {&configuration, std::move(record)};
}

// The fastest of many estimates is biased low, so the winner is measured once more.
void run_final(std::vector<Entrant> finalists, const RaceCourse& course) {
  std::ranges::sort(finalists, {}, &Entrant::time_us);
  const auto winner = std::ranges::find_if(finalists, [&](const Entrant& one) {
    return measure_in_full(*one.configuration, Race::winner, course).record.status == Status::ok;
  });
  if (winner == finalists.end()) return;
  for (Entrant& other : std::span(winner + 1, finalists.end())) {
    if (!is_tie(other, *winner, course.method.sampling)) continue;
    other.record.race = Race::tie;
    course.publish(other.record);
  }
}

}  // namespace

void race(std::span<const Configuration> field, const RaceCourse& course) {
  if (field.size() == 1) return run_final({{&field.front(), {}}}, course);

  Heat heat(course);
  for (const Configuration& one : field) {
    if (!course.budget_seconds || !one.skip_reason.empty()) heat.enter(one);
  }
  if (course.budget_seconds) heat.search(field, *course.budget_seconds);
  if (heat.entrants().empty()) return;

  std::vector<Entrant> finalists;
  const Entrant& leader = leader_of(heat.entrants());
  for (const Entrant& entrant : heat.entrants()) {
    if (!is_contender(entrant, leader)) continue;
    Entrant finalist = measure_in_full(*entrant.configuration, Race::outraced, course);
    if (finalist.record.status == Status::ok) finalists.push_back(std::move(finalist));
  }
  run_final(std::move(finalists), course);
}

}  // namespace gpubench
