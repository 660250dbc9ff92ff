// `strided` makes STRIDE passes, each of which fetches whole cache lines for a few of their
// floats. `coalesced` makes one, on one core. `vectorized` makes it with SIMD on every core.
#include "backend/builtin.hpp"
#include "saxpy/saxpy.hpp"

namespace gpubench {
namespace {

Work in_passes(const Case& c, std::int64_t stride) {
  return [s = Saxpy(c), stride] {
    for (std::int64_t pass = 0; pass < stride; ++pass) {
      for (std::int64_t i = pass; i < s.n; i += stride) s.y[i] += Saxpy::a * s.x[i];
    }
  };
}

Work prepare_strided(const Case& c) { return in_passes(c, c.integer("STRIDE")); }
Work prepare_coalesced(const Case& c) { return in_passes(c, 1); }

Work prepare_vectorized(const Case& c) {
  return [s = Saxpy(c)] {
#pragma omp parallel for simd if (parallel : s.n > 1 << 15)
    for (std::int64_t i = 0; i < s.n; ++i) s.y[i] += Saxpy::a * s.x[i];
  };
}

const Builtin strided("saxpy/strided", prepare_strided);
const Builtin coalesced("saxpy/coalesced", prepare_coalesced);
const Builtin vectorized("saxpy/vectorized", prepare_vectorized);

}  // namespace
}  // namespace gpubench
