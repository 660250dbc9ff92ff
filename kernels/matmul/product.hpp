// A matmul case as host variants see it: row-major c[m][n] = a[m][k] * b[k][n].
#pragma once

#include "common/sizes.hpp"

namespace gpubench {

template <class In = float, class Out = In>
struct Product {
  explicit Product(const Case& given)
      : a(given.buffer<const In>("a")),
        b(given.buffer<const In>("b")),
        c(given.buffer<Out>("c")),
        m(size_as_int(given, "m")),
        n(size_as_int(given, "n")),
        k(size_as_int(given, "k")) {}

  const In* a_row(std::ptrdiff_t i) const { return a + i * k; }
  const In* b_row(std::ptrdiff_t i) const { return b + i * n; }
  Out* c_row(std::ptrdiff_t i) const { return c + i * n; }

  const In* a;
  const In* b;
  Out* c;
  int m;
  int n;
  int k;
};

}  // namespace gpubench
