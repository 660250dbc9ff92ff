// One thread's TM x TN patch of c, in a block's tile that is BN wide.
//
// A warp's lanes form a grid of 4 x 8, and a patch is cut into squares of 4 x 4 that interleave
// with those of the other lanes. A warp's 16-byte shared loads then touch 64 adjacent bytes of a
// or 128 of b, which take one pass each, and its stores to c are coalesced.
#pragma once

#include "../common/matrix.cuh"

template <int BN, int TM, int TN>
struct WarpTile {
  static constexpr int lanes_down = 4;
  static constexpr int lanes_across = 8;
  static constexpr int warps_across = BN / (lanes_across * TN);
  static_assert(TM % 4 == 0 && TN % 4 == 0 && warps_across * lanes_across * TN == BN);

  // What one step along k contributes: a piece of a's column and of b's row.
  struct Operands {
    __align__(16) float a[TM];
    __align__(16) float b[TN];
  };

  float sums[TM][TN] = {};
  int top = threadIdx.x / 32 / warps_across * lanes_down * TM + threadIdx.x % 32 / lanes_across * 4;
  int left = threadIdx.x / 32 % warps_across * lanes_across * TN + threadIdx.x % lanes_across * 4;

  __device__ int row(int i) const { return top + i / 4 * 4 * lanes_down + i % 4; }
  __device__ int column(int j) const { return left + j / 4 * 4 * lanes_across + j % 4; }

  __device__ Operands load(const float* a_column, const float* b_row) const {
    const auto copy4 = [](float* to, const float* from) {
      *reinterpret_cast<float4*>(to) = *reinterpret_cast<const float4*>(from);
    };
    Operands operands;
#pragma unroll
    for (int i = 0; i < TM; i += 4) copy4(operands.a + i, a_column + row(i));
#pragma unroll
    for (int j = 0; j < TN; j += 4) copy4(operands.b + j, b_row + column(j));
    return operands;
  }

  __device__ void add(const Operands& operands) {
#pragma unroll
    for (int i = 0; i < TM; ++i) {
#pragma unroll
      for (int j = 0; j < TN; ++j) sums[i][j] += operands.a[i] * operands.b[j];
    }
  }

  __device__ void store(Matrix<float> c, TileCorner corner) const {
#pragma unroll
    for (int i = 0; i < TM; ++i) {
#pragma unroll
      for (int j = 0; j < TN; j += 4) {
        const int y = corner.row + row(i);
        const int x = corner.column + column(j);
        if (c.has_aligned_tile(y, x, 1, 4)) {
          c.store4(y, x, {sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]});
          continue;
        }
#pragma unroll
        for (int extra = 0; extra < 4; ++extra) {
          if (c.holds(y, x + extra)) c(y, x + extra) = sums[i][j + extra];
        }
      }
    }
  }
};
