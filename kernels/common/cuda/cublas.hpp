// cuBLAS, opened when a variant first needs it.
#pragma once

#include <cublas_v2.h>

#include <gpubench/variant.hpp>

#include "support/library.hpp"

namespace gpubench {

class Cublas {
 public:
  // Skips the case if the library is missing; notes its version otherwise.
  static const Cublas& get(const Case& c, cublasMath_t mode = CUBLAS_DEFAULT_MATH);

  const Library& library() const { return library_; }
  cublasHandle_t on(Stream stream) const;
  static void check(cublasStatus_t status);

 private:
  Cublas();

  Library library_;
  cublasHandle_t handle_ = nullptr;  // lasts as long as the worker
  decltype(&cublasSetStream) set_stream_ = nullptr;
};

}  // namespace gpubench
