// The reference, on the CPU. It gets host copies of the buffers, whichever device is measured.
#include <cmath>
#include <gpubench/variant.hpp>

gpubench::Work prepare(const gpubench::Case& c) {
  return [x = c.buffer<float>("x"), n = c.count("x"),
          factor = std::pow(double{0.99F}, c.real("steps"))] {
    for (std::int64_t i = 0; i < n; ++i) x[i] = static_cast<float>(x[i] * factor);
  };
}
GPUBENCH_CPU_VARIANT(prepare)
