// One thread for each element of c, straight from the formula.
// Neighbouring threads take neighbouring rows, so a warp's loads of a are k floats apart: each
// fetches a 32-byte sector to use 4 bytes of it. See coalesced.cu.
#include "../common/indexing.cuh"

__global__ void naive(GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c, int m, int n,
                      int k) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || column >= n) return;

  float sum = 0;
  for (int i = 0; i < k; ++i) sum += a[at(row, i, k)] * b[at(i, column, n)];
  c[at(row, column, n)] = sum;
}
