// Sums over a warp and over a block, by shuffles.
#pragma once

__device__ inline float warp_sum(float value) {
#pragma unroll
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(~0U, value, distance);
  return value;
}

// Adds the values of all the block's threads to `*sum`, with one barrier and one atomic addition.
template <int THREADS>
__device__ void add_block_sum(float value, float* sum) {
  constexpr int warps = THREADS / 32;
  static_assert(THREADS % 32 == 0 && warps <= 32);
  __shared__ float warp_sums[warps];
  value = warp_sum(value);
  if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  value = warp_sum(threadIdx.x < warps ? warp_sums[threadIdx.x] : 0.0F);
  if (threadIdx.x == 0) atomicAdd(sum, value);
}
