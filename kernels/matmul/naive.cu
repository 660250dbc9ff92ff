// One thread for each element of c, straight from the formula.
// Neighbouring threads take neighbouring rows, so a warp's loads of a are k floats apart: each
// fetches a 32-byte sector to use 4 bytes of it. See coalesced.cu.
#include "../common/matrix.cuh"

__global__ void naive(const float* a, const float* b, float* c, int m, int n, int k) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || column >= n) return;

  const Matrix<const float> left{a, m, k};
  const Matrix<const float> right{b, k, n};
  float sum = 0;
  for (int i = 0; i < k; ++i) sum += left(row, i) * right(i, column);
  Matrix<float>{c, m, n}(row, column) = sum;
}
