// The sums of split_fp16.cu: how they stay as accurate as FP32's, and how each proves that it is.
#pragma once

#include "../../common/async_copy.cuh"
#include "../../common/store_strip.cuh"
#include "../../common/tile_order.cuh"
#include "shape.cuh"

namespace split {

// The tensor cores truncate as they add, by an amount in proportion to the running sum, and always
// towards zero. So the sum is kept small: now and then, its leading bits move here. That takes 16
// bits a sum; whole FP32 totals would not fit beside 128 sums.
template <int COUNT>
class Carry {
 public:
  __device__ float operator[](int i) const {
    return __uint_as_float(i % 2 == 0 ? pairs_[i / 2] << 16 : pairs_[i / 2] & 0xffff0000);
  }

  // Leaves carry + sum as it was, but for a rounding of the sum, which is now small.
  __device__ void take_from(float (&sums)[COUNT]) {
    constexpr unsigned upper_halves = 0x7632;
#pragma unroll
    for (int i = 0; i < COUNT; i += 2) {
      const float first = (*this)[i];
      const float second = (*this)[i + 1];
      pairs_[i / 2] = __byte_perm(__float_as_uint(first + sums[i]),
                                  __float_as_uint(second + sums[i + 1]), upper_halves);
      sums[i] += first - (*this)[i];
      sums[i + 1] += second - (*this)[i + 1];
    }
  }

 private:
  unsigned pairs_[COUNT / 2] = {};
};

// Whether faint elements have cost carry + sum less than 2^-23 of its terms' magnitudes, as two
// FP32 additions may. Each lost at most 2^-25, times at most the other line's peak; and carry and
// sum, made of the terms, bound those from below. An infinity or a NaN among the inputs has turned
// the sum into NaN, which fails too.
__device__ inline bool is_accurate(float carry, float sum, Line row, Line column) {
  const float lost = row.faint * column.peak + column.faint * row.peak;
  return 0x1p-25F / 0x1p-23F * lost <= fabsf(carry) + fabsf(sum);
}

// A warp writes its sums as patches of 16 x 64. A NaN in a patch's corner asks for it to be redone.
constexpr int patch_height = ring::warp_height;
constexpr int patch_width = ring::slab;

// The lines that meet in a warp's part of the tile.
template <int BN>
struct WarpLines {
  Line rows[patch_height];
  Line columns[BN];

  // They arrive while the tile is summed.
  __device__ void start_copy(const Line* all_rows, const Line* all_columns, Tile corner) {
    const int lane = threadIdx.x % 32;
    __syncwarp();
    if (lane < patch_height) async::copy(rows + lane, all_rows + corner.row + lane);
    for (int x = lane; x < BN; x += 32) async::copy(columns + x, all_columns + corner.column + x);
    async::commit();
  }
};

template <int BN>
__device__ void write_patches(const Carry<BN / 2>& carry, const float (&sums)[BN / 2],
                              const WarpLines<BN>& lines, Matrix<float> c, Tile corner) {
  async::wait<0>();
  __syncwarp();
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int x = 0; x < BN; x += patch_width) {
    bool accurate = true;
    const auto result = [&](int i) {
      const Line row = lines.rows[lane / 4 + i / 2 % 2 * 8];
      const Line column = lines.columns[lane % 4 * 2 + i / 4 * 8 + i % 2];
      accurate &= is_accurate(carry[i], sums[i], row, column);
      return (carry[i] + sums[i]) * (row.unscale * column.unscale);
    };
    float2 pairs[patch_width / 4];
#pragma unroll
    for (int i = 0; i < patch_width / 4; ++i)
      pairs[i] = {result(x / 2 + 2 * i), result(x / 2 + 2 * i + 1)};
    if (!__all_sync(~0U, accurate) && lane == 0) pairs[0].x = nanf("");
    store_strip(c, corner.row, corner.column + x, pairs);
  }
}

// For a whole block: whether any patch of its square tile asks to be redone.
__device__ inline bool any_patch_failed(Matrix<float> c, TileCorner corner, int side) {
  const int down = threadIdx.x / (side / patch_width) * patch_height;
  const int row = corner.row + down;
  const int column = corner.column + threadIdx.x % (side / patch_width) * patch_width;
  return __syncthreads_or(down < side && c.holds(row, column) && isnan(c(row, column))) != 0;
}

}  // namespace split
