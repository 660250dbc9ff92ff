// A device whose every answer a test decides.
#pragma once

#include <gmock/gmock.h>

#include "backend/device.hpp"

namespace gpubench {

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

}  // namespace gpubench
