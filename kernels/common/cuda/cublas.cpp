#include "common/cuda/cublas.hpp"

#include <fmt/format.h>

#include "backends/cuda/toolkit.hpp"

namespace gpubench {

Cublas::Cublas() : library_(cuda::toolkit_library("cublas")) {
  if (!library_) skip("cuBLAS is not installed: " + library_.error());
  check(GPUBENCH_FUNCTION(library_, cublasCreate)(&handle_));
  set_stream_ = GPUBENCH_FUNCTION(library_, cublasSetStream);
}

const Cublas& Cublas::get(const Case& c, cublasMath_t mode) {
  static const Cublas cublas;
  check(GPUBENCH_FUNCTION(cublas.library_, cublasSetMathMode)(cublas.handle_, mode));
  int version = 0;
  check(GPUBENCH_FUNCTION(cublas.library_, cublasGetVersion)(cublas.handle_, &version));
  c.note("cublas", fmt::format("{}.{}.{}", version / 10000, version / 100 % 100, version % 100));
  return cublas;
}

cublasHandle_t Cublas::on(Stream stream) const {
  check(set_stream_(handle_, stream));
  return handle_;
}

void Cublas::check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  if (status == CUBLAS_STATUS_ALLOC_FAILED) skip("not enough memory for cuBLAS");
  if (status == CUBLAS_STATUS_NOT_SUPPORTED || status == CUBLAS_STATUS_ARCH_MISMATCH) {
    skip("cuBLAS does not support this on this device");
  }
  throw std::runtime_error(fmt::format("cuBLAS failed with status {}", static_cast<int>(status)));
}

}  // namespace gpubench
