// A block loads a box of 32 x ROWS x DEPTH points, and the layer around it, into shared memory.
// Each point is then loaded about once and checked against the edges once, but read seven times
// from shared memory, after a barrier; see register_streaming.cu.
#include <gpubench/portable.hpp>

#include "heat.cuh"

#ifndef ROWS
#define ROWS 4
#endif
#ifndef DEPTH
#define DEPTH 8
#endif

__global__ void tiled(GLOBAL const float* __restrict__ in, GLOBAL float* out, int nx, int ny,
                      int nz) {
  __shared__ float box[DEPTH + 2][ROWS + 2][32 + 2];
  const int left = blockIdx.x * 32;
  const int top = blockIdx.y * ROWS;
  const int front = blockIdx.z * DEPTH;
  const long plane = (long)nx * ny;
  const int i = threadIdx.x + 1;
  const int j = threadIdx.y + 1;
  const int x = left + threadIdx.x;
  const int y = top + threadIdx.y;
  const bool is_inside = x < nx && y < ny;
  const long own = front * plane + (long)y * nx + x;

  // The first four rows of threads also load the box's four sides, one each.
  const int side = threadIdx.y;
  const int side_i = side < 2 ? i : (side - 2) * (32 + 1);
  const int side_j = side < 2 ? side * (ROWS + 1) : i;
  const bool has_side = side < 2 || (side < 4 && i <= ROWS);
  const int side_x = left + side_i - 1;
  const int side_y = top + side_j - 1;
  const bool is_side_inside = has_side && side_x >= 0 && side_x < nx && side_y >= 0 && side_y < ny;
  const long beside = front * plane + (long)side_y * nx + side_x;

#pragma unroll
  for (int k = -1; k <= DEPTH; ++k) {
    const bool has_plane = front + k >= 0 && front + k < nz;
    box[k + 1][j][i] = has_plane && is_inside ? in[own + k * plane] : 0.0F;
    if (k < 0 || k == DEPTH) continue;
    const float value = has_plane && is_side_inside ? in[beside + k * plane] : 0.0F;
    if (has_side) box[k + 1][side_j][side_i] = value;
  }
  __syncthreads();

#pragma unroll
  for (int k = 1; k <= DEPTH; ++k) {
    const float neighbours = (box[k][j][i - 1] + box[k][j][i + 1]) +
                             (box[k][j - 1][i] + box[k][j + 1][i]) +
                             (box[k - 1][j][i] + box[k + 1][j][i]);
    if (is_inside && front + k <= nz)
      out[own + (k - 1) * plane] = HEAT_STEP(box[k][j][i], neighbours);
  }
}
