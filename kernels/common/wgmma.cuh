// Hopper's warpgroup matrix instruction, which reads its operands from shared memory by itself
// and runs while the warps go on.
#pragma once

#include "shared_memory.cuh"

// Inline PTX must name each of a thread's sums: half as many as the tile is wide.
// clang-format off
#define WGMMA_SUMS_32 \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, " \
  "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define WGMMA_SUMS_64 WGMMA_SUMS_32 ", " \
  "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, " \
  "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define WGMMA_SUMS_96 WGMMA_SUMS_64 ", " \
  "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, " \
  "%82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define WGMMA_SUMS_128 WGMMA_SUMS_96 ", " \
  "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, " \
  "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
#define WGMMA_BIND_4(as, s, i) as((s)[i]), as((s)[(i) + 1]), as((s)[(i) + 2]), as((s)[(i) + 3])
#define WGMMA_BIND_16(as, s, i) \
  WGMMA_BIND_4(as, s, i), WGMMA_BIND_4(as, s, (i) + 4), WGMMA_BIND_4(as, s, (i) + 8), WGMMA_BIND_4(as, s, (i) + 12)
#define WGMMA_BIND_32(as, s, i) WGMMA_BIND_16(as, s, i), WGMMA_BIND_16(as, s, (i) + 16)
#define WGMMA_BIND_64(as, s, i) WGMMA_BIND_32(as, s, i), WGMMA_BIND_32(as, s, (i) + 32)
#define WGMMA_BIND_128(as, s) WGMMA_BIND_64(as, s, 0), WGMMA_BIND_64(as, s, 64)

// The last four numbers: neither operand is negated, and b alone is transposed.
#define WGMMA_FROM_SHARED(shape, types, names, descriptors, flag, ...) \
  asm volatile("{ .reg .pred keep; setp.ne.b32 keep, " flag ", 0;\n" \
               "  wgmma.mma_async.sync.aligned." shape ".f32." types \
               "  {" names "}, " descriptors ", keep, 1, 1, 0, 1; }" \
               : __VA_ARGS__ : "l"(a), "l"(b), "r"(static_cast<int>(keep)))
#define WGMMA_OF_WIDTH_N(types) \
  if constexpr (N == 64) WGMMA_FROM_SHARED("m64n64k16", types, WGMMA_SUMS_32, "%32, %33", "%34", WGMMA_BIND_32("+f", sums, 0)); \
  if constexpr (N == 128) WGMMA_FROM_SHARED("m64n128k16", types, WGMMA_SUMS_64, "%64, %65", "%66", WGMMA_BIND_64("+f", sums, 0)); \
  if constexpr (N == 192) WGMMA_FROM_SHARED("m64n192k16", types, WGMMA_SUMS_96, "%96, %97", "%98", WGMMA_BIND_64("+f", sums, 0), WGMMA_BIND_32("+f", sums, 64)); \
  if constexpr (N == 256) WGMMA_FROM_SHARED("m64n256k16", types, WGMMA_SUMS_128, "%128, %129", "%130", WGMMA_BIND_128("+f", sums))
// clang-format on

namespace wgmma {

using Descriptor = unsigned long long;

// Describes a tile whose rows are 128 bytes, swizzled in groups of eight as TMA leaves them. A
// wider tile is several such slabs.
__device__ inline Descriptor descriptor(const void* tile, Descriptor bytes_between_slabs = 0) {
  const Descriptor address = shared_address(tile) & 0x3ffff;
  constexpr Descriptor bytes_between_groups = 8 * 128;
  constexpr Descriptor swizzle_128 = 1;
  return address >> 4 | (bytes_between_slabs >> 4) << 16 | (bytes_between_groups >> 4) << 32 |
         swizzle_128 << 62;
}

enum class Format : char { fp16, bf16 };

// Starts sums = a * b + (keep ? sums : 0), for row-major a of 64 x 16 and b of 16 x N.
template <Format FORMAT, int N>
__device__ void multiply(float (&sums)[N / 2], Descriptor a, Descriptor b, bool keep) {
  static_assert(N == 64 || N == 128 || N == 192 || N == 256);
  if constexpr (FORMAT == Format::fp16) {  // NOLINT(bugprone-branch-clone): it does not read PTX
    WGMMA_OF_WIDTH_N("f16.f16");
  } else {
    WGMMA_OF_WIDTH_N("bf16.bf16");
  }
}

// Makes ordinary stores to shared memory visible to it; a barrier must follow.
__device__ inline void publish_shared() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// Before the first instruction that uses registers which ordinary code has touched.
__device__ inline void fence() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
__device__ inline void commit() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }

// Until at most PENDING committed groups are still running.
template <int PENDING>
__device__ void wait() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// Waits for all groups, and keeps the compiler from reading the sums any sooner.
template <int COUNT>
__device__ void finish(float (&sums)[COUNT]) {
  wait<0>();
#pragma unroll
  for (float& sum : sums) asm volatile("" : "+f"(sum)::"memory");
}

}  // namespace wgmma
