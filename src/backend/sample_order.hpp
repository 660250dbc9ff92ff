// The launches that make up one sample, on any device that has a queue.
#pragma once

#include "backend/device.hpp"
#include "support/channel.hpp"

namespace gpubench {

using Body = std::function<void()>;

// The launches that differ between devices.
struct SampleSteps {
  Body nothing;
  Body hold;                    // one launch, which keeps the device from beginning the sample
  std::function<int()> unmark;  // readies a cold cache further, and returns its launches
  // Sets the stage with one launch, and queues its argument to be timed: the floor, then the work.
  std::function<void(const Body&)> queue_span;
};

// Returns what the work cost the host.
inline double queue_sample_us(const TimedWork& work, int place, const SampleSteps& steps) {
  // On an H100 the floor goes round a cycle of a few launches, and swings by a microsecond. With
  // this many launches from the empty kernel to the timed one, both have the same floor, and a
  // tenth of the samples will do. A sample has an odd number, so that samples visit every phase.
  constexpr int launch_cycle = 8;
  // Where it can, `before` follows the hold: its poison then undoes work that was done meanwhile.
  if (work.before_waits) work.before(place);
  steps.hold();
  if (!work.before_waits) work.before(place);
  steps.queue_span(steps.nothing);
  for (int launches = steps.unmark(); launches < launch_cycle - 2; ++launches) steps.nothing();
  double host_us = 0;
  steps.queue_span([&] {
    const auto start = Clock::now();
    work.run();
    host_us = 1e6 * seconds_since(start);
  });
  work.after(place);
  return host_us;
}

}  // namespace gpubench
