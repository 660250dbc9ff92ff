// What a profile needs to know of a cubin's machine code, besides its lines.
#pragma once

#include <set>

#include "backends/cuda/line_table.hpp"

namespace gpubench::cuda {

// Offsets in one kernel.
struct Landmarks {
  std::set<std::uint64_t> barriers;
  std::set<std::uint64_t> calls;
  // From start to end: the compiler's own routines, as for division or pow. They have no lines.
  std::map<std::uint64_t, std::uint64_t> routines;
};

struct CodeMap {
  explicit CodeMap(const Cubin& cubin);

  LineTable lines;
  std::map<std::string, Landmarks> kernels;
};

}  // namespace gpubench::cuda
