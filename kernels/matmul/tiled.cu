// A block loads square tiles of a and b into shared memory together, so each global load serves
// TILE threads.
// Still two shared loads for each multiply-add; see register_tiled.cu.
#include "../common/matrix.cuh"

template <int TILE>
__global__ void tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[TILE][TILE];
  __shared__ float b_tile[TILE][TILE];
  const Matrix<const float> left{a, m, k};
  const Matrix<const float> right{b, k, n};
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * TILE + y;
  const int column = blockIdx.x * TILE + x;

  float sum = 0;
  for (int depth = 0; depth < k; depth += TILE) {
    a_tile[y][x] = left.or_zero(row, depth + x);
    b_tile[y][x] = right.or_zero(depth + y, column);
    __syncthreads();
    for (int i = 0; i < TILE; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  const Matrix<float> result{c, m, n};
  if (result.holds(row, column)) result(row, column) = sum;
}
