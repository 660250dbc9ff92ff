// The tensor cores through their C++ interface: a warp multiplies fragments of 16 x 16, and keeps
// 64 x 32 of c in them.
// The block still waits for each tile before it multiplies, and a fragment's layout is hidden, so
// results take a detour through shared memory; see mma_sync.cu.
#include <cuda_bf16.h>
#include <mma.h>

#include "../common/tile_copier.cuh"

using Bf16 = __nv_bfloat16;
namespace wmma = nvcuda::wmma;

constexpr int threads = 256;
constexpr int tile = 128;
constexpr int depth_step = 64;
constexpr int side = 16;  // of a fragment
constexpr int down = 4;   // fragments of a warp
constexpr int across = 2;

template <class Use>
using Operand = wmma::fragment<Use, side, side, side, Bf16, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;

__device__ inline void store(const Sums& sums, Matrix<Bf16> c, int top, int left) {
  __shared__ __align__(32) float patches[threads / 32][side * side];
  float* patch = patches[threadIdx.x / 32];
  wmma::store_matrix_sync(patch, sums, side, wmma::mem_row_major);
  __syncwarp();
  for (int i = threadIdx.x % 32; i < side * side; i += 32) {
    const int row = top + i / side;
    const int column = left + i % side;
    if (c.holds(row, column)) c(row, column) = __float2bfloat16(patch[i]);
  }
  __syncwarp();
}

constexpr int padding = 8;  // moves each row on by four banks
__shared__ __align__(32) Bf16 a_tile[tile][depth_step + padding];
__shared__ __align__(32) Bf16 b_tile[depth_step][tile + padding];

// Inputs are copied CHUNK elements at a time.
template <int CHUNK>
__device__ void multiply_tile(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  const TileCorner corner(n, tile, tile);
  TileCopier<Bf16, threads, tile, depth_step, CHUNK> a_tiles({a, m, k}, corner.row, 0);
  TileCopier<Bf16, threads, depth_step, tile, CHUNK> b_tiles({b, k, n}, 0, corner.column);
  constexpr int warps_across = tile / (across * side);
  const int top = threadIdx.x / 32 / warps_across * down * side;
  const int left = threadIdx.x / 32 % warps_across * across * side;

  Sums sums[down * across];
  for (Sums& each : sums) wmma::fill_fragment(each, 0);
  for (int depth = 0; depth < k; depth += depth_step) {
    a_tiles.copy_and_move_right([](int y, int x) { return &a_tile[y][x]; });
    b_tiles.copy_and_move_down([](int y, int x) { return &b_tile[y][x]; });
    async::commit();
    async::wait_for_block<0>();
    for (int slice = 0; slice < depth_step; slice += side) {
      Operand<wmma::matrix_a> from_a;
      Operand<wmma::matrix_b> from_b[across];
      for (int j = 0; j < across; ++j)
        wmma::load_matrix_sync(from_b[j], &b_tile[slice][left + j * side], tile + padding);
      for (int i = 0; i < down; ++i) {
        wmma::load_matrix_sync(from_a, &a_tile[top + i * side][slice], depth_step + padding);
        for (int j = 0; j < across; ++j)
          wmma::mma_sync(sums[i * across + j], from_a, from_b[j], sums[i * across + j]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < down * across; ++i) {
    store(sums[i], {c, m, n}, corner.row + top + i / across * side,
          corner.column + left + i % across * side);
  }
}

__global__ void __launch_bounds__(threads, 2)
    fragments(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  if (n % 8 == 0 && k % 8 == 0) {
    multiply_tile<8>(a, b, c, m, n, k);
  } else {
    multiply_tile<1>(a, b, c, m, n, k);
  }
}
