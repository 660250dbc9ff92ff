// Neighbouring threads are STRIDE elements apart, and the grid's y fills the gaps, one pass at a
// time. Memory moves in sectors of 32 bytes, so each pass fetches what the others will need again.
// See coalesced.cu.

#ifndef STRIDE
#define STRIDE 2
#endif

__global__ void strided(float a, const float* x, float* y, long long n) {
  const long long thread = (long long)blockIdx.x * blockDim.x + threadIdx.x;
  const long long i = thread * STRIDE + blockIdx.y;
  if (i < n) y[i] = a * x[i] + y[i];
}
