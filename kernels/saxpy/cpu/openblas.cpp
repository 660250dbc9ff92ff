#include "common/cpu/openblas.hpp"

#include "backend/builtin.hpp"
#include "common/sizes.hpp"
#include "saxpy/saxpy.hpp"

namespace gpubench {
namespace {

using Axpy = void(int n, float a, const float* x, int x_stride, float* y, int y_stride);

Work prepare(const Case& c) {
  return [saxpy = openblas(c).function<Axpy>("cblas_saxpy"), s = Saxpy(c),
          n = size_as_int(c, "n")] { saxpy(n, Saxpy::a, s.x, 1, s.y, 1); };
}

const Builtin registered("saxpy/openblas", prepare);

}  // namespace
}  // namespace gpubench
