// The host's side of parts.cuh: how many parts, their sums, and the kernel that adds them into c.
#pragma once

#include <algorithm>
#include <gpubench/variant.hpp>

#include "common/cuda/scratch.hpp"
#include "common/sizes.hpp"

namespace gpubench {

class Parts {
 public:
  // As many as give the GPU the `blocks` that it runs at once, unless they would be too short to
  // fill a pipeline.
  Parts(const Case& c, std::int64_t blocks, std::int64_t tiles, std::int64_t steps)
      : add_(c.kernel("add_parts")),
        c_(c.buffer<void>("c")),
        elements_(c.count("c")),
        count_(std::max<std::int64_t>(1, std::min(blocks / tiles, steps / fewest_steps))),
        sums_(allocate_scratch(count_ * elements_ * std::int64_t{sizeof(float)})) {
    c.note("parts", std::to_string(count_));
  }

  std::int64_t count() const { return count_; }
  void* sums() const { return sums_.get(); }

  void add_up(Stream stream) const {
    constexpr int threads = 256;
    add_.launch({pieces(elements_, threads), threads}, stream, sums(), c_, elements_,
                static_cast<int>(count_));
  }

 private:
  static constexpr int fewest_steps = 4;

  Kernel add_;
  void* c_;
  std::int64_t elements_;
  std::int64_t count_;
  std::shared_ptr<void> sums_;
};

}  // namespace gpubench
