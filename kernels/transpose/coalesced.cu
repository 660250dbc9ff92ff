// Through a shared-memory tile, so that reads and writes are both coalesced.
// But a column of the tile lies in a single bank, and a warp reads it one word at a time; see
// padded.cu.
#include "through_tile.cuh"

template <int TILE, int THREADS>
__global__ void coalesced(const float* in, float* out, int m, int n) {
  __shared__ float tile[TILE][TILE];
  transpose_through<THREADS>(tile, {in, m, n}, {out, n, m}, TileCorner(n, TILE, TILE));
}
