// Every core, and squares of 4 x 4 turned in SIMD registers on their way into a padded tile.
#include <algorithm>
#include <cstring>

#include "backend/builtin.hpp"
#include "transpose/transposition.hpp"

namespace gpubench {
namespace {

constexpr int size = 128;
using Tile = float[size][size + 16];
using Four = float __attribute__((vector_size(16)));

void turn_square(const Transposition& t, int row, int column, Tile& tile, int x, int y) {
  Four rows[4];
  for (int i = 0; i < 4; ++i) std::memcpy(&rows[i], t.in_row(row + i) + column, sizeof(Four));
  // Interleaving row i with row i + 2, twice over, is a transpose.
  for (int round = 0; round < 2; ++round) {
    const Four zipped[4] = {__builtin_shufflevector(rows[0], rows[2], 0, 4, 1, 5),
                            __builtin_shufflevector(rows[0], rows[2], 2, 6, 3, 7),
                            __builtin_shufflevector(rows[1], rows[3], 0, 4, 1, 5),
                            __builtin_shufflevector(rows[1], rows[3], 2, 6, 3, 7)};
    std::ranges::copy(zipped, rows);
  }
  for (int i = 0; i < 4; ++i) std::memcpy(&tile[x + i][y], &rows[i], sizeof(Four));
}

void transpose_tile(const Transposition& t, int top, int left) {
  alignas(64) Tile tile;
  const int height = std::min(size, t.m - top);
  const int width = std::min(size, t.n - left);
  const int whole_height = height / 4 * 4;
  const int whole_width = width / 4 * 4;
  for (int y = 0; y < whole_height; y += 4) {
    for (int x = 0; x < whole_width; x += 4) turn_square(t, top + y, left + x, tile, x, y);
  }
  for (int y = 0; y < height; ++y) {
    for (int x = y < whole_height ? whole_width : 0; x < width; ++x)
      tile[x][y] = t.in_row(top + y)[left + x];
  }
  for (int x = 0; x < width; ++x) std::copy_n(tile[x], height, t.out_row(left + x) + top);
}

Work prepare(const Case& c) {
  return [t = Transposition(c)] {
#pragma omp parallel for collapse(2) if (t.m > size || t.n > size)
    for (int left = 0; left < t.n; left += size) {
      for (int top = 0; top < t.m; top += size) transpose_tile(t, top, left);
    }
  };
}

const Builtin registered("transpose/vectorized", prepare);

}  // namespace
}  // namespace gpubench
