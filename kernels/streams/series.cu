// The compute stage: y = x * (1 + r + r^2 + ...), one multiply-add for each of `rounds` terms.
// `rounds` sets how long it takes beside the copies.

constexpr float ratio = 0.9999F;

__global__ void series(const float* x, float* y, long long n, int rounds) {
  const long long i = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float term = x[i];
  float sum = 0;
#pragma unroll 64
  for (int round = 0; round < rounds; ++round) sum = sum * ratio + term;
  y[i] = sum;
}

// The same sum in closed form, in FP64.
__global__ void reference(const float* x, float* y, long long n, int rounds) {
  const long long i = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  const double r = ratio;
  if (i < n) y[i] = static_cast<float>(x[i] * (1 - pow(r, rounds)) / (1 - r));
}
