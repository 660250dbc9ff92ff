// Which runs of a batch are checked, so that the checks leave the regime as it is.
#pragma once

#include "backend/device.hpp"

namespace gpubench {

// All of it happens outside the spans.
struct Checks {
  std::function<void()> poison;   // takes the answer out of the outputs, before a run
  std::function<void()> queue;    // compares the outputs, after that run
  std::function<void()> collect;  // waits for those comparisons, and throws if one failed
};

struct RepeatedWork {
  std::function<void()> restore;  // before each run, outside its span
  std::function<void()> run;
  CacheState cache = CacheState::cold;
  bool may_use_other_queues = false;
  double patience_us = 0;  // as in TimedWork
  bool uses_host_memory = false;
  AccessPattern pattern;
  std::optional<Checks> checks;
};

TimedWork without_checks(const RepeatedWork& work);

// A check would cool a warm cache, and lighten a sustained load. There, only the first and the last
// run of a batch are checked.
constexpr bool checks_every_run(CacheState cache, Load load) {
  return cache == CacheState::cold && load == Load::burst;
}

class Batches {
 public:
  // A warm cache must be so already.
  Batches(Device& device, const RepeatedWork& work, Load load)
      : device_(&device), work_(&work), load_(load) {}

  struct Result {
    Spans spans;
    int runs;  // with those that were not timed
  };
  // Takes at least one sample and at most `wanted`, in about `room` runs. If `rewarms`, an untimed
  // run fills a warm cache again after each check.
  Result run(int wanted, int room, bool rewarms);

 private:
  Spans time(TimedWork work, int count);

  Device* device_;
  const RepeatedWork* work_;
  Load load_;
  int late_batches_ = 0;  // in a row
  bool was_just_checked_ = false;
};

}  // namespace gpubench
