// Each marked line becomes machine code whose own line is another, or none.
#include <cuda_fp16.h>

__device__ float through_half(float value) {
  return __half2float(__float2half(value));  // converts
}

extern "C" __global__ void inlined(const float* in, float* out) {
  const float value = through_half(in[threadIdx.x]);
  __syncthreads();                                                              // waits
  const auto power = static_cast<float>(pow(static_cast<double>(value), 3.1));  // calls
  atomicAdd(out, power);                                                        // adds
}
