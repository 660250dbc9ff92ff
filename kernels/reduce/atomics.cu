// Every thread adds its element to the sum. All those additions queue for one address in L2, which
// takes them one at a time; see tree.cu.

__global__ void atomics(const float* x, float* sum, long long n) {
  const long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, x[i]);
}
