#include "backends/cuda/toolkit.hpp"

#include <fmt/format.h>

#include "support/process.hpp"

namespace gpubench::cuda {
namespace {

std::optional<fs::path> find_root() {
  const auto nvcc = find_on_path("nvcc");
  const std::vector<fs::path> candidates = {
      environment_variable("CUDA_HOME").value_or(""),
      environment_variable("CUDA_PATH").value_or(""),
      nvcc ? fs::canonical(*nvcc).parent_path().parent_path() : "", GPUBENCH_CUDA_ROOT,
      "/usr/local/cuda"};
  for (const fs::path& root : candidates) {
    if (root.empty()) continue;
    // Under conda, it is one of the targets.
    for (const fs::path& folder :
         {root, root / "targets/x86_64-linux", root / "targets/sbsa-linux"}) {
      if (fs::exists(folder / "include/cuda_fp16.h")) return fs::absolute(folder);
    }
  }
  return std::nullopt;
}

}  // namespace

const fs::path& toolkit_root() {
  static const std::optional<fs::path> root = find_root();
  if (root) return *root;
  throw EnvironmentError(
      "no CUDA Toolkit found, and kernels are compiled when they run\n"
      "  install it, or set CUDA_HOME to its folder");
}

fs::path required_tool(const std::string& name, std::string_view package) {
  if (const auto found = find_on_path(name)) return *found;
  if (find_root() && fs::exists(toolkit_program(name))) return toolkit_program(name);
  throw EnvironmentError(fmt::format(
      "cannot find {}\n  install NVIDIA's {} package, or put its folder on PATH", name, package));
}

fs::path toolkit_program(const std::string& name) {
  const fs::path own = toolkit_root() / "bin" / name;
  return fs::exists(own) ? own : find_on_path(name).value_or(own);
}

fs::path toolkit_library(const std::string& name) {
  fs::path soname = fmt::format("lib{}.so.{}", name, GPUBENCH_CUDA_MAJOR);
  for (const char* folder : {"lib64", "lib", "extras/CUPTI/lib64"}) {
    for (const std::string& file : {soname.string(), fmt::format("lib{}.so", name)}) {
      if (fs::exists(toolkit_root() / folder / file)) return toolkit_root() / folder / file;
    }
  }
  return soname;
}

Library open_with_companion(const std::string& name, const std::string& companion) {
  const fs::path file = toolkit_library(name);
  if (file.is_absolute()) {
    for (const fs::path& beside : fs::directory_iterator(file.parent_path())) {
      if (beside.filename().string().starts_with("lib" + companion + ".so") && Library(beside))
        break;
    }
  }
  return Library(file);
}

}  // namespace gpubench::cuda
