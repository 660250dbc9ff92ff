// A block loads square tiles of a and b into shared memory together, so each global load serves
// TILE threads.
// Still two shared loads for each multiply-add; see register_tiled.cu.
#include "../common/indexing.cuh"

#ifndef TILE
#define TILE 32
#endif

__global__ void tiled(GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c, int m, int n,
                      int k) {
  __shared__ float a_tile[TILE][TILE];
  __shared__ float b_tile[TILE][TILE];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * TILE + y;
  const int column = blockIdx.x * TILE + x;

  float sum = 0;
  for (int depth = 0; depth < k; depth += TILE) {
    a_tile[y][x] = OR_ZERO(a, m, k, row, depth + x);
    b_tile[y][x] = OR_ZERO(b, k, n, depth + y, column);
    __syncthreads();
    for (int i = 0; i < TILE; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  if (row < m && column < n) c[at(row, column, n)] = sum;
}
