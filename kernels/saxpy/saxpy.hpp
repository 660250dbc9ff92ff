// A saxpy case as host variants see it: y = a * x + y.
#pragma once

#include <gpubench/variant.hpp>

namespace gpubench {

struct Saxpy {
  explicit Saxpy(const Case& c)
      : x(c.buffer<const float>("x")), y(c.buffer<float>("y")), n(c.integer("n")) {}

  static constexpr float a = 2;  // as in the suite's "args"
  const float* x;
  float* y;
  std::int64_t n;
};

}  // namespace gpubench
