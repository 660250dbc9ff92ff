// `coalesced` goes through a tile, so that it reads and writes whole cache lines. `padded` adds a
// spare line to each of the tile's rows: a column then spreads over all of L1's sets, as it
// spreads over the banks on a GPU.
// Both move one float at a time, on one core; see vectorized.cpp.
#include <algorithm>
#include <vector>

#include "backend/builtin.hpp"
#include "transpose/transposition.hpp"

namespace gpubench {
namespace {

template <int Padding>
Work prepare(const Case& c) {
  const int size = size_as_int(c, "TILE");
  const std::ptrdiff_t pitch = size + Padding;
  return [t = Transposition(c), size, pitch, tile = std::vector<float>(size * pitch)]() mutable {
    for (int top = 0; top < t.m; top += size) {
      for (int left = 0; left < t.n; left += size) {
        const int height = std::min(size, t.m - top);
        const int width = std::min(size, t.n - left);
        for (int y = 0; y < height; ++y)
          std::copy_n(t.in_row(top + y) + left, width, &tile[y * pitch]);
        for (int x = 0; x < width; ++x) {
          for (int y = 0; y < height; ++y) t.out_row(left + x)[top + y] = tile[y * pitch + x];
        }
      }
    }
  };
}

constexpr int floats_in_a_line = 16;
const Builtin coalesced("transpose/coalesced", prepare<0>);
const Builtin padded("transpose/padded", prepare<floats_in_a_line>);

}  // namespace
}  // namespace gpubench
