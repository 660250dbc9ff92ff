// The compute stage: y = x * (1 + r + r^2 + ...), one multiply-add for each of `rounds` terms.
// `rounds` sets how long it takes beside the copies.
#include <gpubench/portable.hpp>

#define RATIO 0.9999F

__global__ void series(GLOBAL const float* x, GLOBAL float* y, long n, int rounds) {
  const long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float term = x[i];
  float sum = 0;
#pragma unroll 64
  for (int round = 0; round < rounds; ++round) sum = sum * RATIO + term;
  y[i] = sum;
}

// The same sum in closed form, in FP64.
__global__ void reference(GLOBAL const float* x, GLOBAL float* y, long n, int rounds) {
  const long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
  const double r = RATIO;
  if (i < n) y[i] = (float)(x[i] * (1 - pow(r, (double)rounds)) / (1 - r));
}
