// A host variant that calls a library: cuBLAS, with the tensor cores allowed to round to TF32.
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <gpubench/variant.hpp>
#include <memory>

gpubench::Work prepare(const gpubench::Case& given) {
  cublasHandle_t created = nullptr;
  if (cublasCreate(&created) != CUBLAS_STATUS_SUCCESS) gpubench::skip("cuBLAS did not start");
  const std::shared_ptr<cublasContext> handle(created, cublasDestroy);
  cublasSetMathMode(created, CUBLAS_TF32_TENSOR_OP_MATH);

  const auto* a = given.buffer<const float>("a");
  const auto* b = given.buffer<const float>("b");
  auto* c = given.buffer<float>("c");
  const auto m = static_cast<int>(given.integer("m"));
  const auto n = static_cast<int>(given.integer("n"));
  const auto k = static_cast<int>(given.integer("k"));
  return [=](cudaStream_t stream) {
    const float one = 1;
    const float zero = 0;
    cublasSetStream(handle.get(), stream);
    cublasSgemm(handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
  };
}
GPUBENCH_CUDA_VARIANT(prepare)
