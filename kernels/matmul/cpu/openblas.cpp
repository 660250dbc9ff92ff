#include "common/cpu/openblas.hpp"

#include "backend/builtin.hpp"
#include "matmul/product.hpp"

namespace gpubench {
namespace {

using Sgemm = void(int order, int transpose_a, int transpose_b, int m, int n, int k, float alpha,
                   const float* a, int lda, const float* b, int ldb, float beta, float* c, int ldc);

Work prepare(const Case& c) {
  return [sgemm = openblas(c).function<Sgemm>("cblas_sgemm"), p = Product(c)] {
    sgemm(cblas_row_major, cblas_no_transpose, cblas_no_transpose, p.m, p.n, p.k, 1, p.a, p.k, p.b,
          p.n, 0, p.c, p.n);
  };
}

const Builtin registered("matmul/openblas", prepare);

}  // namespace
}  // namespace gpubench
