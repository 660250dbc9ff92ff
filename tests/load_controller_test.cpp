// Samples, batches and rests, against a scripted device.
#include "measure/load_controller.hpp"

#include "scripted_device.hpp"

namespace gpubench {
namespace {

using testing::ElementsAre;

// One short reading on fresh inputs would acquit a kernel that remembers its work.
TEST(LoadController, AnInterruptedFloorDoesNotShortenASample) {
  ScriptedDevice device;
  LoadController controller(device, false);
  const auto reading_us = [&](double floor_us) {
    Spans spans;
    spans.floor_us = {floor_us};
    spans.work_us = {800};
    EXPECT_CALL(device, time).WillOnce(testing::Return(spans));
    return controller.time_once_us({});
  };
  EXPECT_EQ(reading_us(4), 796);
  EXPECT_EQ(reading_us(5), 795);
  EXPECT_EQ(reading_us(2400), 792);
}

// Each run takes `each_us`. The batches' sizes and starts are noted.
struct SteadyWork {
  SteadyWork(double each_us, bool rests, bool synchronises = false) {
    ON_CALL(device, time).WillByDefault([&](const TimedWork& work, int count) {
      batches.push_back(count);
      starts.push_back(Clock::now());
      patiences_us.push_back(work.patience_us);
      return Spans{.work_us = std::vector(count, each_us + 4),
                   .floor_us = std::vector(count, 4.0),
                   .host_us = std::vector(count, 3.0),
                   .late_runs = synchronises ? count : 0};
    });
    LoadController controller(device, true);
    controller.take_rests(rests);
    timing = controller.time({.restore = [] {}, .run = [] {}, .patience_us = 2000}, Load::burst,
                             {.min_samples = 9}, each_us, [] {});
  }

  testing::NiceMock<ScriptedDevice> device;
  std::vector<int> batches;
  std::vector<Clock::time_point> starts;
  std::vector<double> patiences_us;
  Timing timing;
};

TEST(LoadController, BurstsStayUnderSevenMillisecondsAndAreFollowedByRests) {
  const SteadyWork work(2000, true);
  EXPECT_EQ(work.timing.time_us, 2000);
  ASSERT_THAT(work.batches, ElementsAre(3, 3, 3));
  EXPECT_GE(work.starts[2] - work.starts[0], std::chrono::milliseconds(2 * 9));
}

TEST(LoadController, WorkThatSynchronisesIsMarkedAndSoonNoLongerWaitedFor) {
  const SteadyWork work(2000, false, true);
  EXPECT_TRUE(work.timing.waits_for_host);
  EXPECT_THAT(work.patiences_us, ElementsAre(2000, 2000, 0));
}

}  // namespace
}  // namespace gpubench
