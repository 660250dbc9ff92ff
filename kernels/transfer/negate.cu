// The least that makes the GPU read and write every element. `x` and `y` may be the same array.

__global__ void negate(const float* x, float* y, long long n) {
  const long long i = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) y[i] = -x[i];
}
