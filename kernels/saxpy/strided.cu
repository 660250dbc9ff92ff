// Neighbouring threads are STRIDE elements apart, and the grid's y fills the gaps, one pass at a
// time. Memory moves in sectors of 32 bytes, so each pass fetches what the others will need again.
// See coalesced.cu.
#include <gpubench/portable.hpp>

#ifndef STRIDE
#define STRIDE 2
#endif

__global__ void strided(float a, GLOBAL const float* x, GLOBAL float* y, long n) {
  const long thread = (long)blockIdx.x * blockDim.x + threadIdx.x;
  const long i = thread * STRIDE + blockIdx.y;
  if (i < n) y[i] = a * x[i] + y[i];
}
