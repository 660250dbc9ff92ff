// NumPy's .npy files, versions 1 to 3.
#pragma once

#include <vector>

#include "model/job.hpp"
#include "support/files.hpp"

namespace gpubench {

struct NpyHeader {
  ElementType type = ElementType::f32;
  std::vector<std::int64_t> shape;
  std::int64_t count = 1;
  int parts = 1;  // of each element; a complex one counts as two
  bool fortran_order = false;
  std::int64_t data_offset = 0;
};

// NumPy has no bf16 or FP8 and saves them as raw bytes, which are taken to be of `buffer_type`.
NpyHeader read_npy_header(const fs::path& file, ElementType buffer_type);

// The elements in C order, as `type`. Throws InputError for one that does not fit it.
std::vector<char> read_npy(const fs::path& file, ElementType type);

}  // namespace gpubench
