// Moves one square tile through shared memory, 4 bytes a thread: rows in, then columns out.
#pragma once

#include "../common/indexing.cuh"

#ifndef TILE
#define TILE 32
#endif
#ifndef THREADS
#define THREADS 256
#endif
static_assert(THREADS % TILE == 0 && TILE * TILE % THREADS == 0, "threads must cover whole rows");

// The tile's rows are `pitch` floats apart, and its corner in the input is (top, left).
__device__ __forceinline__ void transpose_through(SHARED float* tile, int pitch,
                                                  GLOBAL const float* in, GLOBAL float* out, int m,
                                                  int n, int top, int left) {
  const int x = threadIdx.x % TILE;
  const int first = threadIdx.x / TILE;
  const long start = at(top + first, left + x, n);  // stepping from it saves registers
#pragma unroll
  for (int y = 0; y < TILE; y += THREADS / TILE) {
    const bool is_inside = top + first + y < m && left + x < n;
    tile[(first + y) * pitch + x] = is_inside ? in[start + (long)y * n] : 0.0F;
  }
  __syncthreads();
#pragma unroll
  for (int y = 0; y < TILE; y += THREADS / TILE) {
    const int row = left + first + y;
    if (row < n && top + x < m) out[at(row, top + x, m)] = tile[x * pitch + first + y];
  }
}
