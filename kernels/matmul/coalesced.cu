// The naive kernel with x and y swapped: neighbouring threads take neighbouring columns. A warp
// now reads one element of a and 128 adjacent bytes of b.
// Still two global loads for each multiply-add; see tiled.cu.
#include "../common/indexing.cuh"

__global__ void coalesced(GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c, int m,
                          int n, int k) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || column >= n) return;

  float sum = 0;
  for (int i = 0; i < k; ++i) sum += a[at(row, i, k)] * b[at(i, column, n)];
  c[at(row, column, n)] = sum;
}
