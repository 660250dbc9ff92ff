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

  // A multiply-add reads three registers from two banks, so it runs at full rate only if it reuses
  // one that the last one read. In this order every one can.
  __device__ void add_in_zigzag(const Operands& operands) {
#pragma unroll
    for (int i = 0; i < TM; ++i) {
#pragma unroll
      for (int along = 0; along < TN; ++along) {
        const int j = i % 2 == 0 ? along : TN - 1 - along;
        sums[i][j] += operands.a[i] * operands.b[j];
      }
    }
  }

  // Shared memory for one warp, which holds one row of each lane's patch.
  using Detour = float[lanes_down][lanes_across * TN + 1];

  // A 16-byte store needs four adjacent registers, which would tie each sum to the bank of its
  // operand from b. Stored singly, the sums can lie anywhere; the detour coalesces them again.
  __device__ void store_through(Detour& detour, Matrix<float> c, TileCorner corner) const {
    const int lane = threadIdx.x % 32;
    const int lane_top = lane / lanes_across * 4;
    const int lane_left = lane % lanes_across * 4;
    const int first_column = corner.column + left - lane_left + lane;
#pragma unroll
    for (int i = 0; i < TM; ++i) {
#pragma unroll
      for (int j = 0; j < TN; ++j) detour[lane_top / 4][column(j) - left + lane_left] = sums[i][j];
      __syncwarp();
#pragma unroll
      for (int y = 0; y < lanes_down; ++y) {
        const int c_row = corner.row + row(i) - lane_top + 4 * y;
        float* to = &c(c_row, first_column);
#pragma unroll
        for (int x = 0; x < lanes_across * TN; x += 32) {
          const float sum = detour[y][x + lane];
          if (c.holds(c_row, first_column + x)) to[x] = sum;
        }
      }
      __syncwarp();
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
