// The naive kernel with x and y swapped: neighbouring threads take neighbouring columns. A warp
// now reads one element of a and 128 adjacent bytes of b.
// Still two global loads for each multiply-add; see tiled.cu.
#include "../common/matrix.cuh"

__global__ void coalesced(const float* a, const float* b, float* c, int m, int n, int k) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || column >= n) return;

  const Matrix<const float> left{a, m, k};
  const Matrix<const float> right{b, k, n};
  float sum = 0;
  for (int i = 0; i < k; ++i) sum += left(row, i) * right(i, column);
  Matrix<float>{c, m, n}(row, column) = sum;
}
