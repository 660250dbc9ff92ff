// A block folds its elements in half in shared memory until one is left, and makes one atomic
// addition. Each fold costs a barrier and a trip through shared memory; see shuffles.cu.
// It is plain enough to be the reference too.
#include <gpubench/portable.hpp>

#ifndef THREADS
#define THREADS 512
#endif

__global__ void tree(GLOBAL const float* x, GLOBAL float* sum, long n) {
  __shared__ float sums[THREADS];
  const int thread = threadIdx.x;
  const long i = (long)blockIdx.x * THREADS + thread;
  sums[thread] = i < n ? x[i] : 0.0F;
  for (int width = THREADS / 2; width > 0; width /= 2) {
    __syncthreads();
    if (thread < width) sums[thread] += sums[thread + width];
  }
  if (thread == 0) atomicAdd(sum, sums[0]);
}
