// Kernels that each rule out some launch which the device itself would take.

__global__ void __launch_bounds__(96) bounded(float* x) { x[threadIdx.x] = 1; }

// Wants more registers than limits.json ever allows it.
__global__ void hungry(float* x) {
  constexpr int count = 256;
  volatile float* own = x + threadIdx.x;
  float held[count];
#pragma unroll
  for (int i = 0; i < count; ++i) held[i] = own[i];
#pragma unroll
  for (int i = 0; i < count; ++i) own[i] = held[i];
}

__global__ void staged(float* x) {
  __shared__ float stage[1024];
  stage[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = stage[threadIdx.x ^ 1];
}
