#include "compile/traits.hpp"

#include "compile/cuda/toolkit.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

Preprocessor cuda_preprocessor() {
  return {{cuda::required_tool("nvcc", "cuda-nvcc"), "-E", "-std=c++20", "-x", "cu"},
          fs::canonical(cuda::toolkit_root())};
}

// A driver does not show its preprocessor's output, but the language's is that of C.
Preprocessor opencl_preprocessor() {
  return {{environment_variable("CXX").value_or("c++"), "-E", "-x", "c", "-undef",
           "-D__OPENCL_VERSION__=120", "-Dcl_khr_fp64", "-Dkernel=__kernel", "-Dlocal=__local",
           "-Dglobal=", "-D__global=", "-Dconstant=const", "-D__constant=const", "-Drestrict="},
          {}};
}

fs::path cuda_sanitizer() { return cuda::required_tool("compute-sanitizer", "cuda-sanitizer"); }

}  // namespace

std::span<const BackendTraits> backend_traits() {
  static const std::vector<BackendTraits> all = {
      {"cuda",
       "a CUDA GPU",
       {".cu", ".cuh", ".h", ".hpp", ".ptx", ".cubin"},
       ".cu",
       cuda_preprocessor,
       cuda_sanitizer},
      {"opencl", "an OpenCL device", {".cl", ".cu", ".cuh", ".h"}, "", opencl_preprocessor},
      {"cpu", "the CPU (--device cpu)", {}, ""}};
  return all;
}

const BackendTraits& traits_of(std::string_view backend) {
  return *std::ranges::find(backend_traits(), backend, &BackendTraits::name);
}

const BackendTraits& host_traits() { return backend_traits().back(); }

const BackendTraits* traits_for_source(const fs::path& file) {
  for (const BackendTraits& traits : backend_traits()) {
    if (contains(traits.kernel_suffixes, file.extension().string())) return &traits;
  }
  return nullptr;
}

}  // namespace gpubench
