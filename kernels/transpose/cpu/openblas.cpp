#include "common/cpu/openblas.hpp"

#include "backend/builtin.hpp"
#include "transpose/transposition.hpp"

namespace gpubench {
namespace {

using Copy = void(int order, int transpose, int rows, int columns, float alpha, const float* a,
                  int lda, float* b, int ldb);

Work prepare(const Case& c) {
  return [copy = openblas(c).function<Copy>("cblas_somatcopy"), t = Transposition(c)] {
    copy(cblas_row_major, cblas_transpose, t.m, t.n, 1, t.in, t.n, t.out, t.m);
  };
}

const Builtin registered("transpose/openblas", prepare);

}  // namespace
}  // namespace gpubench
