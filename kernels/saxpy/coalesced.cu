// Neighbouring threads take neighbouring elements, so a warp uses every byte that it fetches.
// With 8 bytes in flight a thread, a full GPU still asks for too little to keep DRAM busy; see
// vectorized.cu. It is plain enough to be the reference too.
#include <gpubench/portable.hpp>

__global__ void coalesced(float a, GLOBAL const float* x, GLOBAL float* y, long n) {
  const long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}
