#include "common/cuda/cublas.hpp"

#include "backend/builtin.hpp"
#include "common/sizes.hpp"
#include "saxpy/saxpy.hpp"

namespace gpubench {
namespace {

Work prepare(const Case& c) {
  const Cublas& cublas = Cublas::get(c);
  return [&cublas, saxpy = GPUBENCH_FUNCTION(cublas.library(), cublasSaxpy), s = Saxpy(c),
          n = size_as_int(c, "n")](Stream stream) {
    Cublas::check(saxpy(cublas.on(stream), n, &Saxpy::a, s.x, 1, s.y, 1));
  };
}

const Builtin registered("saxpy/cublas", prepare);

}  // namespace
}  // namespace gpubench
