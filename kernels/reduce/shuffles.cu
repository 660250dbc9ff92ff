// A warp folds its elements from register to register, so a block needs just one barrier.
// But a thread loads only 4 bytes, and nothing is in flight while it folds; see vectorized.cu.
#include "block_sum.cuh"

template <int THREADS>
__global__ void shuffles(const float* x, float* sum, long long n) {
  const long long i = static_cast<long long>(blockIdx.x) * THREADS + threadIdx.x;
  add_block_sum<THREADS>(i < n ? x[i] : 0.0F, sum);
}
