// The order in which blocks take the tiles of a product.
//
// Blocks that run together should cover a patch that is nearly square, because they then share the
// most rows of a and columns of b in L2. So the order sweeps a band of rows column by column, and
// comes back along the next band, starting with the columns that L2 still holds.
#pragma once

#include "matrix.cuh"

struct Tile {
  int row;
  int column;
};

// The CLUSTER blocks of a cluster take tiles that lie one below the other, so some of them may lie
// wholly outside the matrix.
template <int HEIGHT, int WIDTH, int CLUSTER = 1>
class TileOrder {
 public:
  __device__ TileOrder(int rows, int columns)
      : down_(ceil_div(rows, HEIGHT * CLUSTER)), across_(ceil_div(columns, WIDTH)) {}

  // This block's tile, in a grid with a block for each.
  __device__ Tile own() const { return at(blockIdx.x / CLUSTER); }

  // This block's tiles, in a grid of any size.
  template <class Visit>
  __device__ void for_each(Visit visit) const {
    for (int i = blockIdx.x / CLUSTER; i < down_ * across_; i += gridDim.x / CLUSTER) visit(at(i));
  }

 private:
  static constexpr int band_height = 2048 / (HEIGHT * CLUSTER);

  __device__ Tile at(int index) const {
    const int band = index / (band_height * across_);
    const int within = index % (band_height * across_);
    const int height = min(band_height, down_ - band * band_height);
    const int y = band * band_height + within % height;
    const int x = band % 2 == 0 ? within / height : across_ - 1 - within / height;
    return {(y * CLUSTER + static_cast<int>(blockIdx.x % CLUSTER)) * HEIGHT, x * WIDTH};
  }

  int down_;
  int across_;
};
