// The tensor cores' roofs by mma.sync, which is the best that Turing, Ampere and Ada have.
#include "tensor.cuh"

#define MMA(shape_and_types)                                                      \
  asm volatile("mma.sync.aligned." shape_and_types                                \
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
               : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])       \
               : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y))

// Turing has smaller shapes only, and needs several for the same work.
__device__ inline void turing_fp16(unsigned* sums, unsigned a0, unsigned a1, unsigned b) {
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, "
      "%2, %3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(a0), "r"(a1), "r"(b));
}
__device__ inline void turing_int8(unsigned* sums, unsigned a, unsigned b) {
  asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+r"(sums[0]), "+r"(sums[1])
               : "r"(a), "r"(b));
}

// A warp adds 16 x K times K x 8.
template <Input INPUT>
__device__ void mma(unsigned* sums, uint4 a, uint2 b) {
#if __CUDA_ARCH__ >= 800
  if constexpr (INPUT == Input::tf32) MMA("m16n8k8.row.col.f32.tf32.tf32.f32");
  if constexpr (INPUT == Input::fp16) MMA("m16n8k16.row.col.f32.f16.f16.f32");
  if constexpr (INPUT == Input::bf16) MMA("m16n8k16.row.col.f32.bf16.bf16.f32");
  if constexpr (INPUT == Input::fp8) MMA("m16n8k32.row.col.f32.e4m3.e4m3.f32");
  if constexpr (INPUT == Input::int8) MMA("m16n8k32.row.col.s32.s8.s8.s32");
#else
  if constexpr (INPUT == Input::fp16) {
    turing_fp16(sums, a.x, a.y, b.x);
    turing_fp16(sums, a.z, a.w, b.y);
  } else {
    turing_int8(sums, a.x, b.x);
    turing_int8(sums + 2, a.y, b.x);
    turing_int8(sums, a.z, b.y);
    turing_int8(sums + 2, a.w, b.y);
  }
#endif
}

template <Input INPUT>
__global__ void __launch_bounds__(2 * warpgroup_threads)
    mma_sync(const uint4* x, unsigned* sink, int steps) {
  uint4 a[4];
  uint2 b[8];
  for (int i = 0; i < 4; ++i) a[i] = x[threadIdx.x + 256 * i];
  for (int j = 0; j < 8; ++j)
    b[j] = reinterpret_cast<const uint2*>(x + 1024)[threadIdx.x + 256 * j];
  unsigned sums[sums_per_thread] = {};
  for (int step = 0; step < steps; ++step) {
#pragma unroll
    for (int tile = 0; tile < 4 * 8; ++tile) mma<INPUT>(sums + 4 * tile, a[tile / 8], b[tile % 8]);
  }
  keep_alive(sums, sink);
}
