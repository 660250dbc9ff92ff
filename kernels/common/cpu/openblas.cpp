#include "common/cpu/openblas.hpp"

#include <hwy/targets.h>

#include <array>
#include <cstdlib>

#include "support/text.hpp"

namespace gpubench {
namespace {

bool has_avx512() { return (hwy::SupportedTargets() & HWY_AVX3) != 0; }

// OpenBLAS takes a processor newer than itself for an old one, and then runs at half speed or less.
Library open_for_this_processor() {
  if (has_avx512()) ::setenv("OPENBLAS_CORETYPE", "SkylakeX", /*replace=*/0);
  return Library("libopenblas.so.0");
}

}  // namespace

const Library& openblas(const Case& c) {
  static const Library library = open_for_this_processor();
  if (!library) skip("OpenBLAS is not installed; on Debian or Ubuntu, apt install libopenblas0");
  const std::string core = library.function<const char*()>("openblas_get_corename")();
  c.note("openblas", library.function<const char*()>("openblas_get_config")());
  c.note("core_type", core);
  if (has_avx512() && !contains(std::array{"SkylakeX", "Cooperlake", "SapphireRapids"}, core)) {
    c.note("warning",
           "ran its " + core +
               " kernels on a processor with AVX-512; unset OPENBLAS_CORETYPE for its best");
  }
  return library;
}

}  // namespace gpubench
