// The tensor cores' roofs on Hopper, where mma.sync reaches only two thirds of them.
#include "../common/wgmma.cuh"
#include "tensor.cuh"

#define WGMMA(shape_and_types, options)                                            \
  asm volatile("wgmma.mma_async.sync.aligned." shape_and_types " {" WGMMA_SUMS_128 \
               "}, {%128, %129, %130, %131}, %132, 1" options ";"                  \
               : WGMMA_BIND_128("+r", sums)                                        \
               : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(b))

// With a in registers and b in shared memory.
template <Input INPUT>
__device__ void multiply(unsigned (&sums)[sums_per_thread], uint4 a, unsigned long long b) {
  if constexpr (INPUT == Input::tf32) WGMMA("m64n256k8.f32.tf32.tf32", ", 1, 1");
  if constexpr (INPUT == Input::fp16) WGMMA("m64n256k16.f32.f16.f16", ", 1, 1, 0");
  if constexpr (INPUT == Input::bf16) WGMMA("m64n256k16.f32.bf16.bf16", ", 1, 1, 0");
  if constexpr (INPUT == Input::fp8) WGMMA("m64n256k32.f32.e4m3.e4m3", ", 1, 1");
  if constexpr (INPUT == Input::int8) WGMMA("m64n256k32.s32.s8.s8", "");
}

template <Input INPUT>
__global__ void __launch_bounds__(2 * warpgroup_threads)
    warpgroup_mma(const uint4* x, unsigned* sink, int steps) {
  constexpr int steps_in_a_row = 128 / 32;
  constexpr int tile_vectors = 256 * 128 / sizeof(uint4);
  __shared__ __align__(1024) uint4 b[tile_vectors];
  for (int i = threadIdx.x; i < tile_vectors; i += blockDim.x) b[i] = x[i];
  uint4 a[steps_in_a_row];
  for (int i = 0; i < steps_in_a_row; ++i) a[i] = x[tile_vectors + threadIdx.x + 256 * i];
  wgmma::publish_shared();
  __syncthreads();

  unsigned sums[sums_per_thread] = {};
  for (int step = 0; step < steps; step += steps_in_a_row) {
    wgmma::fence();
#pragma unroll
    for (int i = 0; i < steps_in_a_row; ++i)
      multiply<INPUT>(sums, a[i], wgmma::descriptor(b + 2 * i));
    wgmma::commit();
    wgmma::wait<1>();
  }
  wgmma::wait<0>();
  keep_alive(sums, sink);
}
