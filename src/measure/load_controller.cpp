#include "measure/load_controller.hpp"

#include <climits>
#include <cmath>
#include <thread>

#include "results/statistics.hpp"

namespace gpubench {
namespace {

// On an H100, bursts of 7 ms with 10 ms of rest hold cuBLAS bf16 at its first speed.
constexpr double burst_us = 7'000;
constexpr double rest_per_busy = 1.5;
constexpr double longest_rest_us = 100'000;  // a kernel that needs more has throttled by itself

constexpr double window_us = 100'000;  // of sustained load, between looks at the clock

// A sample also costs a cache flush and a launch floor.
int runs_in(double period_us, double each_us) {
  constexpr double overhead_us = 100;
  return std::max(1, static_cast<int>(period_us / (each_us + overhead_us)));
}

// Loads the device until both its clock and the case's time have held for half a second, or for
// three seconds: at its power limit, a GPU may hunt for ever.
void settle(const std::function<Spans()>& run_window, Device& device) {
  constexpr double steady_seconds = 0.5;
  constexpr double patience_seconds = 3;
  const auto moved = [](double now, double before) {
    return std::abs(now - before) > 0.01 * before + resolution_us;
  };
  const auto start = Clock::now();
  auto steady_since = start;
  double steady_time_us = 0;
  double steady_clock_mhz = 0;
  while (seconds_since(steady_since) < steady_seconds && seconds_since(start) < patience_seconds) {
    const double time_us = interquartile_mean(run_window().work_us).value;
    const double clock_mhz = device.telemetry().sm_clock_mhz.value_or(0);
    if (!moved(time_us, steady_time_us) && !moved(clock_mhz, steady_clock_mhz)) continue;
    steady_since = Clock::now();
    steady_time_us = time_us;
    steady_clock_mhz = clock_mhz;
  }
}

}  // namespace

void LoadController::rest() const {
  if (needs_rests_) std::this_thread::sleep_until(rested_at_);
}

void LoadController::earn_rest(double busy_us) {
  rested_at_ = Clock::now() + std::chrono::microseconds(
                                  std::lround(std::min(rest_per_busy * busy_us, longest_rest_us)));
}

double LoadController::run_once_us(const std::function<void()>& run) {
  rest();
  device_->finish();
  const auto start = Clock::now();
  run();
  const auto queued = Clock::now();
  device_->finish();
  earn_rest(1e6 * seconds_since(queued));  // a library's first call is mostly the host's time
  return 1e6 * seconds_since(start);
}

double LoadController::time_once_us(const RepeatedWork& work) {
  rest();
  const Spans spans = device_->time(without_checks(work), 1);
  earn_rest(spans.work_us.front());
  least_floor_us_ = std::min(least_floor_us_, spans.floor_us.front());
  return spans.work_us.front() - std::min(spans.floor_us.front(), 2 * least_floor_us_);
}

Timing LoadController::time(const RepeatedWork& work, Load load, SamplingRule rule, double guess_us,
                            const std::function<void()>& heartbeat) {
  if (work.cache == CacheState::warm) {  // checking has left other things in the cache
    heartbeat();
    work.restore();
    run_once_us(work.run);
  }
  Batches batches(*device_, work, load);
  double each_us = guess_us;
  const auto run_period = [&](int at_most) {
    heartbeat();
    if (load == Load::burst) rest();
    const int room = runs_in(load == Load::burst ? burst_us : window_us, each_us);
    const auto [spans, runs] = batches.run(at_most, room, each_us < longest_rewarmed_us_);
    each_us = mean(spans.work_us);
    earn_rest(each_us * runs);
    return spans;
  };

  if (load == Load::sustained) {
    settle([&] { return run_period(INT_MAX); }, *device_);
    // A throttled clock wanders, so the samples must span several of its swings.
    constexpr double least_sampled_us = 5 * window_us;
    constexpr int most_for_that = 500;
    rule.min_samples =
        std::max(rule.min_samples, std::min(runs_in(least_sampled_us, each_us), most_for_that));
  }

  const auto take = [&](int count) {
    const auto start = Clock::now();
    Batch batch;
    while (std::ssize(batch.spans.work_us) < count) {
      batch.spans.append(run_period(count - static_cast<int>(batch.spans.work_us.size())));
    }
    batch.seconds = seconds_since(start);
    return batch;
  };
  Timing timing = sample(take, rule, each_us);
  // In a batch, work that synchronises also waits for all that was queued before it.
  if (timing.waits_for_host && each_us < burst_us) {
    std::vector<double> alone_us(4);
    for (double& host_us : alone_us) {
      work.restore();
      host_us = run_once_us(work.run);
    }
    timing.host_us = std::min(*timing.host_us, interquartile_mean(alone_us).value);
  }
  return timing;
}

}  // namespace gpubench
