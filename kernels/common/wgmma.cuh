// Hopper's warpgroup matrix instruction, which reads its operands from shared memory by itself
// and runs while the warps go on.
#pragma once

// Inline PTX must name each of a thread's sums: 64 of them for a tile 128 wide, 128 for 256.
// clang-format off
#define WGMMA_SUMS_64 \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, " \
  "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, " \
  "%38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, " \
  "%56, %57, %58, %59, %60, %61, %62, %63"
#define WGMMA_SUMS_128 WGMMA_SUMS_64 ", " \
  "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, " \
  "%82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, " \
  "%100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, " \
  "%115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
#define WGMMA_BIND_4(as, s, i) as(s[i]), as(s[(i) + 1]), as(s[(i) + 2]), as(s[(i) + 3])
#define WGMMA_BIND_16(as, s, i) \
  WGMMA_BIND_4(as, s, i), WGMMA_BIND_4(as, s, (i) + 4), WGMMA_BIND_4(as, s, (i) + 8), WGMMA_BIND_4(as, s, (i) + 12)
#define WGMMA_BIND_64(as, s, i) \
  WGMMA_BIND_16(as, s, i), WGMMA_BIND_16(as, s, (i) + 16), WGMMA_BIND_16(as, s, (i) + 32), WGMMA_BIND_16(as, s, (i) + 48)
#define WGMMA_BIND_128(as, s) WGMMA_BIND_64(as, s, 0), WGMMA_BIND_64(as, s, 64)
// clang-format on

namespace wgmma {

// Describes a tile whose rows are 128 bytes, swizzled in groups of eight as TMA leaves them.
__device__ inline unsigned long long descriptor(const void* tile) {
  const unsigned long long address = __cvta_generic_to_shared(tile) & 0x3ffff;
  constexpr unsigned long long bytes_between_groups = 8 * 128;
  constexpr unsigned long long swizzle_128 = 1;
  return address >> 4 | (bytes_between_groups >> 4) << 32 | swizzle_128 << 62;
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

}  // namespace wgmma
