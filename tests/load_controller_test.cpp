// Single samples, against a scripted device.
#include "measure/load_controller.hpp"

#include <gmock/gmock.h>

namespace gpubench {
namespace {

class ScriptedDevice : public Device {
 public:
  MOCK_METHOD(Allocation, allocate, (std::int64_t, Memory), (override));
  MOCK_METHOD(void, copy, (const Array&, const Array&), (override));
  MOCK_METHOD(void, fill, (const Array&, const Contents&), (override));
  MOCK_METHOD(BinadeCounts, count_binades, (const Array&), (override));
  MOCK_METHOD(void, queue_comparison, (const Array&, const Contents&, const Tolerance&),
              (override));
  MOCK_METHOD(std::vector<Discrepancy>, collect_comparisons, (), (override));
  MOCK_METHOD(std::shared_ptr<LoadedKernel>, load, (const Artifact&), (override));
  MOCK_METHOD(Queue, queue, (), (override));
  MOCK_METHOD(void, finish, (), (override));
  MOCK_METHOD(Spans, time, (const TimedWork&, int), (override));
  MOCK_METHOD(Counters, count, (const TimedWork&), (override));
  MOCK_METHOD(void, show_to_profiler, (const TimedWork&), (override));
  MOCK_METHOD(Telemetry, telemetry, (), (override));
};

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

}  // namespace
}  // namespace gpubench
