// Four elements a thread, in accesses of 16 bytes: four times as much in flight, which is enough
// to cover DRAM's latency.
#include <gpubench/portable.hpp>

__global__ void vectorized(float a, GLOBAL const float* x, GLOBAL float* y, long n) {
  const long first = 4 * ((long)blockIdx.x * blockDim.x + threadIdx.x);
  if (first + 4 > n) {
    for (long i = first; i < n; ++i) y[i] = a * x[i] + y[i];
    return;
  }
  const float4 xs = *(GLOBAL const float4*)(x + first);
  float4 ys = *(GLOBAL const float4*)(y + first);
  ys.x += a * xs.x;
  ys.y += a * xs.y;
  ys.z += a * xs.z;
  ys.w += a * xs.w;
  *(GLOBAL float4*)(y + first) = ys;
}
