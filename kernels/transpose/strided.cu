// One thread for each element. Reads are coalesced, but a warp's writes go down a column of the
// output, and each fills 4 bytes of a 32-byte sector. See coalesced.cu.
// It is plain enough to be the reference too.
#include "../common/matrix.cuh"

__global__ void strided(const float* in, float* out, int m, int n) {
  const TileCorner corner(n, blockDim.y, blockDim.x);
  const int row = corner.row + threadIdx.y;
  const int column = corner.column + threadIdx.x;
  if (row < m && column < n)
    Matrix<float>{out, n, m}(column, row) = Matrix<const float>{in, m, n}(row, column);
}
