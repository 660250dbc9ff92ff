// Every thread adds its element to the sum. All those additions queue for one address in L2, which
// takes them one at a time; see tree.cu.
#include <gpubench/portable.hpp>

__global__ void atomics(GLOBAL const float* x, GLOBAL float* sum, long n) {
  const long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, x[i]);
}
