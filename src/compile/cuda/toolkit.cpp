#include "compile/cuda/toolkit.hpp"

#include <cuda.h>
#include <fmt/format.h>

#include "support/process.hpp"

namespace gpubench::cuda {
namespace {

fs::path find_root() {
  const auto nvcc = find_on_path("nvcc");
  const std::vector<fs::path> candidates = {
      environment_variable("CUDA_HOME").value_or(""),
      environment_variable("CUDA_PATH").value_or(""),
      nvcc ? fs::canonical(*nvcc).parent_path().parent_path() : "", GPUBENCH_CUDA_ROOT,
      "/usr/local/cuda"};
  for (const fs::path& root : candidates) {
    if (!root.empty() && fs::exists(root / "include/cuda_fp16.h")) return fs::absolute(root);
  }
  throw EnvironmentError(
      "no CUDA Toolkit found, and kernels are compiled when they run\n"
      "  install it, or set CUDA_HOME to its folder");
}

}  // namespace

const fs::path& toolkit_root() {
  static const fs::path root = find_root();
  return root;
}

fs::path toolkit_program(const std::string& name) {
  const fs::path own = toolkit_root() / "bin" / name;
  return fs::exists(own) ? own : find_on_path(name).value_or(own);
}

fs::path toolkit_library(const std::string& name) {
  const std::string soname = fmt::format("lib{}.so.{}", name, CUDA_VERSION / 1000);
  for (const char* folder : {"lib64", "lib", "extras/CUPTI/lib64"}) {
    for (const std::string& file : {soname, fmt::format("lib{}.so", name)}) {
      if (fs::exists(toolkit_root() / folder / file)) return toolkit_root() / folder / file;
    }
  }
  return soname;
}

}  // namespace gpubench::cuda
