// A thread starts VECTORS loads of 16 bytes before it adds anything. That keeps DRAM busy, and
// leaves the folding and the atomic additions too rare to matter.
#include "block_sum.cuh"

template <int VECTORS, int THREADS>
__global__ void __launch_bounds__(THREADS) vectorized(const float* x, float* sum, long long n) {
  constexpr long long share = 4LL * VECTORS * THREADS;
  const long long first = blockIdx.x * share;
  float own = 0;
  if (first + share <= n) {
    const auto* vectors = reinterpret_cast<const float4*>(x + first) + threadIdx.x;
    float4 values[VECTORS];
#pragma unroll
    for (int i = 0; i < VECTORS; ++i) values[i] = __ldcg(vectors + i * THREADS);
    for (const float4& four : values) own += (four.x + four.y) + (four.z + four.w);
  } else {
#pragma unroll
    for (int step = 0; step < share; step += THREADS) {
      const long long i = first + step + threadIdx.x;
      own += i < n ? x[i] : 0.0F;
    }
  }
  add_block_sum<THREADS>(own, sum);
}
