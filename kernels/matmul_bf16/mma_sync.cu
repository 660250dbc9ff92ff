// The instructions under wmma, fed by a pipeline. With the registers' layout in the open, ldmatrix
// can read swizzled tiles that need no padding, and results go straight to c.
// This is as far as Ampere and Ada go. On Hopper, mma.sync has only two thirds of the tensor cores'
// rate; see tma_wgmma.cu.
#include <cuda_bf16.h>

#include "../common/pipeline.cuh"
#include "../common/store_strip.cuh"
#include "../common/tile_copier.cuh"
#include "../common/tile_order.cuh"

using Bf16 = __nv_bfloat16;

constexpr int threads = 128;
constexpr int tile = 128;
constexpr int slab = 64;  // a swizzled row, a step along k, and the side of a warp's square of c
constexpr int blocks = slab / 16;

struct Stage {
  Bf16 a[tile * slab];
  Bf16 b[tile / slab][slab * slab];
};

// What a warp needs for 16 of k, as blocks of 16 x 16.
struct Operands {
  uint4 a[blocks];
  uint4 b[blocks];
};

// Each lane gives the address of eight elements, and gets its share of the block.
__device__ inline uint4 load_block(const Bf16* eight) {
  uint4 share;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(share.x), "=r"(share.y), "=r"(share.z), "=r"(share.w)
               : "r"(shared_address(eight)));
  return share;
}
__device__ inline uint4 load_block_transposed(const Bf16* eight) {
  uint4 share;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(share.x), "=r"(share.y), "=r"(share.z), "=r"(share.w)
               : "r"(shared_address(eight)));
  return share;
}

// Adds 16 x 16 times 16 x 8. A lane has two adjacent sums in row lane / 4, and two eight rows down.
__device__ inline void mma(float4& sums, uint4 a, uint2 b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32"
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

// Inputs are copied CHUNK elements at a time.
template <int STAGES, int CHUNK>
__device__ void multiply_tile(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  const Tile corner = TileOrder<tile, tile>(m, n).own();
  TileCopier<Bf16, threads, tile, slab, CHUNK> from_a({a, m, k}, corner.row, 0);
  TileCopier<Bf16, threads, slab, tile, CHUNK> from_b({b, k, n}, 0, corner.column);
  const int lane = threadIdx.x % 32;
  const int top = threadIdx.x / 64 * slab;
  const int left = threadIdx.x / 32 % 2 * slab;
  float4 sums[blocks][2 * blocks] = {};

  const auto copy = [&](Stage& stage) {
    from_a.copy_and_move_right([&](int y, int x) { return stage.a + swizzled(y, x); });
    from_b.copy_and_move_down(
        [&](int y, int x) { return stage.b[x / slab] + swizzled(y, x % slab); });
  };
  const auto load = [&](const Stage& stage, int slice) {
    const auto at = [&](int y, int x) {
      return 16 * y * slab + swizzled(lane % 16, 16 * x + lane / 16 * 8);
    };
    Operands operands;
#pragma unroll
    for (int i = 0; i < blocks; ++i) {
      operands.a[i] = load_block(stage.a + top * slab + at(i, slice));
      operands.b[i] = load_block_transposed(stage.b[left / slab] + at(slice, i));
    }
    return operands;
  };
  const auto multiply = [&](const Operands& operands) {
#pragma unroll
    for (int i = 0; i < blocks; ++i) {
#pragma unroll
      for (int j = 0; j < blocks; ++j) {
        mma(sums[i][2 * j], operands.a[i], {operands.b[j].x, operands.b[j].y});
        mma(sums[i][2 * j + 1], operands.a[i], {operands.b[j].z, operands.b[j].w});
      }
    }
  };
  run_pipeline<Stage, STAGES, blocks>(ceil_div(k, slab), copy, load, multiply);

#pragma unroll
  for (int i = 0; i < blocks; ++i) {
    __nv_bfloat162 pairs[4 * blocks];
#pragma unroll
    for (int j = 0; j < 2 * blocks; ++j) {
      pairs[2 * j] = __floats2bfloat162_rn(sums[i][j].x, sums[i][j].y);
      pairs[2 * j + 1] = __floats2bfloat162_rn(sums[i][j].z, sums[i][j].w);
    }
    store_strip<Bf16>({c, m, n}, corner.row + top + 16 * i, corner.column + left, pairs);
  }
}

template <int STAGES>
__global__ void __launch_bounds__(threads, 2)
    mma_sync(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  if (n % 8 == 0 && k % 8 == 0) {
    multiply_tile<STAGES, 8>(a, b, c, m, n, k);
  } else {
    multiply_tile<STAGES, 1>(a, b, c, m, n, k);
  }
}
