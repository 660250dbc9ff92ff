// Through a shared-memory tile, so that reads and writes are both coalesced.
// But a column of the tile lies in a single bank, and a warp reads it one word at a time; see
// padded.cu.
#include "through_tile.cuh"

__global__ void coalesced(GLOBAL const float* in, GLOBAL float* out, int m, int n) {
  __shared__ float tile[TILE][TILE];
  transpose_through((SHARED float*)tile, TILE, in, out, m, n, corner_row(n, TILE, TILE),
                    corner_column(n, TILE));
}
