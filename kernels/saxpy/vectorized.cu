// Four elements a thread, in accesses of 16 bytes: four times as much in flight, which is enough
// to cover DRAM's latency.

__global__ void vectorized(float a, const float* x, float* y, long long n) {
  const long long first = 4 * ((long long)blockIdx.x * blockDim.x + threadIdx.x);
  if (first + 4 > n) {
    for (long long i = first; i < n; ++i) y[i] = a * x[i] + y[i];
    return;
  }
  const float4 xs = *(const float4*)(x + first);
  float4 ys = *(const float4*)(y + first);
  ys.x += a * xs.x;
  ys.y += a * xs.y;
  ys.z += a * xs.z;
  ys.w += a * xs.w;
  *(float4*)(y + first) = ys;
}
