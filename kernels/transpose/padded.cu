// One spare float at the end of each row of the tile shifts every row by a bank, so a column now
// spreads over all 32.
// Each access is still 4 bytes wide; see vectorized.cu.
#include "through_tile.cuh"

__global__ void padded(GLOBAL const float* in, GLOBAL float* out, int m, int n) {
  __shared__ float tile[TILE][TILE + 1];
  transpose_through((SHARED float*)tile, TILE + 1, in, out, m, n, corner_row(n, TILE, TILE),
                    corner_column(n, TILE));
}
