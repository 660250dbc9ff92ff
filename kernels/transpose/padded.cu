// One spare float at the end of each row of the tile shifts every row by a bank, so a column now
// spreads over all 32.
// Each access is still 4 bytes wide; see vectorized.cu.
#include "through_tile.cuh"

template <int TILE, int THREADS>
__global__ void padded(const float* in, float* out, int m, int n) {
  __shared__ float tile[TILE][TILE + 1];
  transpose_through<THREADS>(tile, {in, m, n}, {out, n, m}, TileCorner(n, TILE, TILE));
}
