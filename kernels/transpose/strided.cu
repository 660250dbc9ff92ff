// One thread for each element. Reads are coalesced, but a warp's writes go down a column of the
// output, and each fills 4 bytes of a 32-byte sector. See coalesced.cu.
// It is plain enough to be the reference too.
#include "../common/indexing.cuh"

__global__ void strided(GLOBAL const float* in, GLOBAL float* out, int m, int n) {
  const int row = corner_row(n, blockDim.y, blockDim.x) + threadIdx.y;
  const int column = corner_column(n, blockDim.x) + threadIdx.x;
  if (row < m && column < n) out[at(column, row, m)] = in[at(row, column, n)];
}
