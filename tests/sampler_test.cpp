#include "measure/sampler.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gpubench {
namespace {

constexpr double floor_us = 4;

// Samples a scripted stream of true times, as a device would deliver them.
Timing sample_stream(const std::function<double(int)>& time_us, SamplingRule rule = {}) {
  int taken = 0;
  const auto take = [&](int count) {
    Batch batch;
    for (int i = 0; i < count; ++i) {
      const double floor = floor_us + 0.25 * (taken % 4);  // as on a GPU, it moves
      batch.spans.floor_us.push_back(floor);
      batch.spans.work_us.push_back(floor + time_us(taken++));
      batch.seconds += batch.spans.work_us.back() / 1e6;
    }
    return batch;
  };
  return sample(take, rule, time_us(0));
}

std::function<double(int)> noisy(double mean_us, double deviation_us, unsigned seed = 1) {
  return [engine = std::mt19937(seed), normal = std::normal_distribution(mean_us, deviation_us)](
             int) mutable { return normal(engine); };
}

TEST(Sampler, AHiccupInOneFloorMakesNoFastSample) {
  const auto take = [](int /*count*/) {
    return Batch{{{1004, 1004, 1004, 1004, 1004}, {4, 4, 60, 4, 4}}, 1};
  };
  EXPECT_GE(std::ranges::min(sample(take, {}, 1000).samples_us), 1000 - floor_us);
}

TEST(Sampler, MarksAWaitForTheHostOnlyIfItReachesTheEstimate) {
  const auto with_late_runs = [](int late) {
    return sample(
        [&](int /*count*/) {
          return Batch{{.work_us = std::vector(8, 14.0),
                        .floor_us = std::vector(8, 4.0),
                        .host_us = std::vector(8, 900.0),
                        .late_runs = late},
                       1};
        },
        {}, 10);
  };
  EXPECT_EQ(with_late_runs(0).host_us, 900);
  EXPECT_FALSE(with_late_runs(2).waits_for_host);
  EXPECT_TRUE(with_late_runs(3).waits_for_host);
}

TEST(Sampler, StopsAtTheFloorOnASteadyStream) {
  const Timing timing = sample_stream(noisy(1000, 0.5));
  EXPECT_EQ(timing.stopped, StopReason::precise);
  EXPECT_EQ(timing.samples_us.size(), 5);
  EXPECT_NEAR(timing.time_us, 1000, 1);
  EXPECT_NEAR(timing.floor_us, floor_us, 0.5);
}

TEST(Sampler, TakesMoreOfANoisyStreamUntilItIsPrecise) {
  const Timing timing = sample_stream(noisy(100, 3));
  EXPECT_EQ(timing.stopped, StopReason::precise);
  EXPECT_GT(timing.samples_us.size(), 50);
  EXPECT_LE(timing.margin_us, 0.005 * timing.time_us);
}

TEST(Sampler, ItsIntervalUsuallyHoldsTheTruth) {
  int held = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    const Timing timing = sample_stream(noisy(100, 1, seed));
    held += int{std::abs(timing.time_us - 100) <= timing.margin_us};
  }
  EXPECT_GE(held, 360);  // stopping on a narrow interval costs a few points of the 95
}

TEST(Sampler, IsDeafToOutliers) {
  const Timing timing =
      sample_stream([](int i) { return i % 7 == 1 ? 5000 : 100 + 0.01 * (i % 3); });
  EXPECT_EQ(timing.stopped, StopReason::precise);
  EXPECT_NEAR(timing.time_us, 100, 0.05);
}

TEST(Sampler, DoesNotCallTwoHumpsPrecise) {
  const Timing timing = sample_stream([](int i) { return i % 2 == 0 ? 400 : 600; });
  EXPECT_EQ(timing.stopped, StopReason::time_budget);
  EXPECT_NEAR(timing.time_us, 500, timing.margin_us);
  EXPECT_LT(timing.seconds, 0.11);
}

TEST(Sampler, NamesADrift) {
  EXPECT_EQ(sample_stream([](int i) { return 1000 + 5.0 * i; }).stopped, StopReason::drifting);
}

TEST(Sampler, OutlastsAWarmUp) {
  const Timing timing = sample_stream([](int i) { return 100 + 20 * std::exp(-i / 4.0); });
  EXPECT_EQ(timing.stopped, StopReason::precise);
  EXPECT_NEAR(timing.time_us, 100, 1);
}

TEST(Sampler, RunsAOneSecondKernelOnlyAsOftenAsItMust) {
  EXPECT_EQ(sample_stream(noisy(1e6, 5e4)).samples_us.size(), 5);
  EXPECT_EQ(sample_stream(noisy(1e6, 5e4), {.min_samples = 2}).samples_us.size(), 2);
}

TEST(Sampler, KeepsTheSuitesFloorAndItsOwnLimit) {
  EXPECT_EQ(sample_stream(noisy(1000, 0.1), {.min_samples = 40}).samples_us.size(), 40);
  const Timing endless = sample_stream(noisy(100, 30), {.max_seconds = 100});
  EXPECT_EQ(endless.stopped, StopReason::sample_limit);
  EXPECT_EQ(endless.samples_us.size(), 1000);
}

TEST(Sampler, NeverReportsLessThanTheTimerResolves) {
  EXPECT_EQ(sample_stream([](int) { return -0.01; }).time_us, resolution_us);
}

}  // namespace
}  // namespace gpubench
