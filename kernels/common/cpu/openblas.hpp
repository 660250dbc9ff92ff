// OpenBLAS, opened when a variant first needs it.
#pragma once

#include <gpubench/variant.hpp>

#include "support/library.hpp"

namespace gpubench {

// From cblas.h, which the build does not otherwise need.
constexpr int cblas_row_major = 101;
constexpr int cblas_no_transpose = 111;
constexpr int cblas_transpose = 112;

// Skips the case if the library is missing; notes its version and core type otherwise.
const Library& openblas(const Case& c);

}  // namespace gpubench
