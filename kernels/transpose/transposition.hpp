// A transpose case as host variants see it: out[n][m] from in[m][n], both row-major.
#pragma once

#include "common/sizes.hpp"

namespace gpubench {

struct Transposition {
  explicit Transposition(const Case& c)
      : in(c.buffer<const float>("in")),
        out(c.buffer<float>("out")),
        m(size_as_int(c, "m")),
        n(size_as_int(c, "n")) {}

  const float* in_row(std::ptrdiff_t i) const { return in + i * n; }
  float* out_row(std::ptrdiff_t i) const { return out + i * m; }

  const float* in;
  float* out;
  int m;
  int n;
};

}  // namespace gpubench
