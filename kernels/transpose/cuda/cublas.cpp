// cuBLAS has no transpose of its own; geam, which adds two matrices, can transpose one of them.
#include "common/cuda/cublas.hpp"

#include "backend/builtin.hpp"
#include "transpose/transposition.hpp"

namespace gpubench {
namespace {

Work prepare(const Case& c) {
  const Cublas& cublas = Cublas::get(c);
  return [&cublas, geam = GPUBENCH_FUNCTION(cublas.library(), cublasSgeam),
          t = Transposition(c)](Stream stream) {
    const float one = 1;
    const float zero = 0;
    Cublas::check(geam(cublas.on(stream), CUBLAS_OP_T, CUBLAS_OP_N, t.m, t.n, &one, t.in, t.n,
                       &zero, t.out, t.m, t.out, t.m));
  };
}

const Builtin registered("transpose/cublas", prepare);

}  // namespace
}  // namespace gpubench
