// The launches that make up one sample, on any device that has a queue.
#pragma once

#include "device/device.hpp"

namespace gpubench {

using Body = std::function<void()>;

// `queue_span(body)` sets the stage with one launch, and queues `body` to be timed. It is called
// for the floor, which is `nothing`, and then for the work.
inline void queue_sample(const TimedWork& work, int place, const Body& nothing,
                         const std::function<void(const Body&)>& queue_span) {
  // On an H100 the floor goes round a cycle of a few launches, and swings by a microsecond. With
  // this many launches from the empty kernel to the timed one, both have the same floor, and a
  // tenth of the samples will do.
  constexpr int launch_cycle = 8;
  work.before(place);
  queue_span(nothing);
  for (int filler = 0; filler < launch_cycle - 2; ++filler) nothing();
  queue_span(work.run);
  nothing();  // an odd number of launches a sample, so that samples visit every phase
  work.after(place);
}

}  // namespace gpubench
