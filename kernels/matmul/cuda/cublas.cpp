// cuBLAS, for matmul and matmul_bf16. Both sum in FP32; TF32 is not allowed.
#include "common/cuda/cublas.hpp"

#include "backend/builtin.hpp"
#include "matmul/product.hpp"

namespace gpubench {
namespace {

// The header overloads the name for C++, so the C function's type has to be spelled out.
using Gemm = cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                            const void*, const void*, cudaDataType, int, const void*, cudaDataType,
                            int, const void*, void*, cudaDataType, int, cublasComputeType_t,
                            cublasGemmAlgo_t);
static_assert(std::is_same_v<decltype(static_cast<Gemm*>(cublasGemmEx)), Gemm*>);

template <cudaDataType Type>
Work prepare(const Case& c) {
  // By default cuBLAS may add the parts of a split sum in bf16, and then fails verification.
  const Cublas& cublas =
      Cublas::get(c, Type == CUDA_R_16BF ? CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION
                                         : CUBLAS_DEFAULT_MATH);
  return [&cublas, gemm = cublas.library().function<Gemm>("cublasGemmEx"),
          p = Product<void>(c)](Stream stream) {
    const float one = 1;
    const float zero = 0;
    // cuBLAS is column-major, and sees each matrix transposed: c' = b' * a'.
    Cublas::check(gemm(cublas.on(stream), CUBLAS_OP_N, CUBLAS_OP_N, p.n, p.m, p.k, &one, p.b, Type,
                       p.n, p.a, Type, p.k, &zero, p.c, Type, p.n, CUBLAS_COMPUTE_32F,
                       CUBLAS_GEMM_DEFAULT));
  };
}

const Builtin fp32("matmul/cublas", prepare<CUDA_R_32F>);
const Builtin bf16("matmul_bf16/cublas", prepare<CUDA_R_16BF>);

}  // namespace
}  // namespace gpubench
