// x to the device and y back from it, for the streams suite and for the link's roofs.
#pragma once

#include "streams/lanes.hpp"

namespace gpubench {

struct Chunk {
  std::int64_t first;
  std::int64_t count;
};

class Transfer {
 public:
  Transfer(const Case& c, const char* from, const char* to)
      : queues_(&queues_of(c)),
        from_(c.buffer<const float>(from)),
        to_(c.buffer<float>(to)),
        count_(c.count(from)) {}

  void operator()(Stream stream, Chunk chunk) const {
    queues_->copy(to_ + chunk.first, from_ + chunk.first, chunk.count * sizeof(float), stream);
  }
  void operator()(Stream stream) const { (*this)(stream, {0, count_}); }

 private:
  const Queues* queues_;
  const float* from_;
  float* to_;
  std::int64_t count_;
};

inline Transfer copy_in(const Case& c) { return {c, "x", "x_on_device"}; }
inline Transfer copy_out(const Case& c) { return {c, "y_on_device", "y"}; }

// Slower than either alone: each direction also carries the other's requests and receipts.
inline Work::Step copy_both_ways(const Case& c) {
  return [lanes = Lanes(c, 2), in = copy_in(c), out = copy_out(c)](Stream stream) {
    lanes.within(stream, [&] {
      in(lanes[0]);
      out(lanes[1]);
    });
  };
}

}  // namespace gpubench
