#include "measure/batch.hpp"

#include <algorithm>

namespace gpubench {

TimedWork without_checks(const RepeatedWork& work) {
  return {[restore = work.restore](int /*place*/) { restore(); },
          work.run,
          [](int /*place*/) {},
          work.cache,
          work.may_use_other_queues,
          work.patience_us,
          work.uses_host_memory || work.may_use_other_queues,
          work.pattern};
}

// One late batch may be a hiccup of the host. After two, the work is taken to synchronise, and
// waiting for it would only cost time.
Spans Batches::time(TimedWork work, int count) {
  if (late_batches_ >= 2) work.patience_us = 0;
  Spans spans = device_->time(work, count);
  late_batches_ = spans.late_runs > 0 ? late_batches_ + 1 : 0;
  return spans;
}

Batches::Result Batches::run(int wanted, int room, bool rewarms) {
  TimedWork timed = without_checks(*work_);
  if (!work_->checks) {
    const int count = std::min(wanted, room);
    return {time(timed, count), count};
  }

  rewarms = rewarms && work_->cache == CacheState::warm;
  const int count = std::clamp(rewarms ? room - 2 : room, 1, wanted);
  const auto is_checked = [&](int place) {
    return checks_every_run(work_->cache, load_) || place == 0 || place == count - 1;
  };
  int runs = count;
  timed.before = [&](int place) {
    if (rewarms && was_just_checked_) {
      work_->restore();
      if (work_->may_use_other_queues) device_->finish();
      work_->run();
      if (work_->may_use_other_queues) device_->finish();
      ++runs;
    }
    work_->restore();
    if (is_checked(place)) work_->checks->poison();
  };
  timed.after = [&](int place) {
    was_just_checked_ = is_checked(place);
    if (was_just_checked_) work_->checks->queue();
  };
  Spans spans = time(timed, count);
  work_->checks->collect();
  return {std::move(spans), runs};
}

}  // namespace gpubench
