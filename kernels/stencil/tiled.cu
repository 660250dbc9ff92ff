// A block loads a box of 32 x ROWS x DEPTH points, and the layer around it, into shared memory.
// Each point is then loaded about once and checked against the edges once, but read seven times
// from shared memory, after a barrier; see register_streaming.cu.
#include "heat.cuh"

__global__ void tiled(const float* __restrict__ in, float* out, int nx, int ny, int nz) {
  __shared__ float box[DEPTH + 2][ROWS + 2][32 + 2];
  const int left = blockIdx.x * 32;
  const int top = blockIdx.y * ROWS;
  const int front = blockIdx.z * DEPTH;
  const long long plane = (long long)nx * ny;

  for (int spot = threadIdx.y * 32 + threadIdx.x; spot < (ROWS + 2) * 34; spot += ROWS * 32) {
    const int x = left - 1 + spot % 34;
    const int y = top - 1 + spot / 34;
    const bool is_in_plane = x >= 0 && x < nx && y >= 0 && y < ny;
#pragma unroll
    for (int k = 0; k < DEPTH + 2; ++k) {
      const int z = front - 1 + k;
      box[k][spot / 34][spot % 34] =
          is_in_plane && z >= 0 && z < nz ? in[z * plane + (long long)y * nx + x] : 0.0F;
    }
  }
  __syncthreads();

  const int i = threadIdx.x + 1;
  const int j = threadIdx.y + 1;
  if (left + i > nx || top + j > ny) return;
  const long long first = front * plane + (long long)(top + j - 1) * nx + left + i - 1;
#pragma unroll
  for (int k = 1; k <= DEPTH; ++k) {
    const float neighbours = (box[k][j][i - 1] + box[k][j][i + 1]) +
                             (box[k][j - 1][i] + box[k][j + 1][i]) +
                             (box[k - 1][j][i] + box[k + 1][j][i]);
    if (front + k <= nz) out[first + (k - 1) * plane] = HEAT_STEP(box[k][j][i], neighbours);
  }
}
