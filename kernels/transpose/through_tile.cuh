// Moves one square tile through shared memory, 4 bytes a thread: rows in, then columns out.
#pragma once

#include "../common/matrix.cuh"

template <int THREADS, int TILE, int PITCH>
__device__ void transpose_through(float (&tile)[TILE][PITCH], Matrix<const float> in,
                                  Matrix<float> out, TileCorner corner) {
  static_assert(THREADS % TILE == 0 && TILE * TILE % THREADS == 0);
  const int x = threadIdx.x % TILE;
  const int first = threadIdx.x / TILE;
#pragma unroll
  for (int y = 0; y < TILE; y += THREADS / TILE) {
    tile[first + y][x] = in.or_zero(corner.row + first + y, corner.column + x);
  }
  __syncthreads();
#pragma unroll
  for (int y = 0; y < TILE; y += THREADS / TILE) {
    const int row = corner.column + first + y;
    if (out.holds(row, corner.row + x)) out(row, corner.row + x) = tile[x][first + y];
  }
}
