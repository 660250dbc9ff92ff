// What the two tensor-core roof kernels share. In one step, a warpgroup adds a product of 64 x K
// and K x 256 to its sums, where K is 32 bytes of the input type. Inputs are random: zeros draw
// less power, and would give a roof that no real kernel can reach.
#pragma once

enum class Input : unsigned char { tf32, fp16, bf16, fp8, int8 };

constexpr int warpgroup_threads = 128;
constexpr int sums_per_thread = 64 * 256 / warpgroup_threads;

// Sums are FP32 or INT32. Either way they are kept as bits, which PTX allows.
__device__ inline void keep_alive(const unsigned (&sums)[sums_per_thread], unsigned* sink) {
  unsigned mixed = 0;
#pragma unroll
  for (const unsigned sum : sums) mixed ^= sum;
  sink[threadIdx.x] = mixed;
}
