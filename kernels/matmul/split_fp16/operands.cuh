// Writes each FP32 input as the sum of two FP16 halves.
//
// FP16 has a narrow range, so each line (a row of a, a column of b) is first scaled by the power of
// two that brings its peak just under 2^15. The halves then hold an element to 2^-23 of itself,
// unless it is faint: below 2^-2, the low half runs out of exponent, and holds it only to 2^-25.
#pragma once

#include "../../common/matrix.cuh"
#include "shape.cuh"

namespace split {

using Half = unsigned short;  // only its bits

constexpr float faint_below = 0x1p-2F;

// The limit keeps the product of two scales finite. A line beyond it overflows or turns faint, and
// either is noticed later.
__device__ inline float scale_for(unsigned peak_bits) {
  constexpr int bias = 127;
  const int exponent = static_cast<int>(peak_bits >> 23) - bias;
  return __int_as_float((bias + max(-63, min(14 - exponent, 63))) << 23);
}

// Returns `value` rounded to FP16, and leaves in it what the rounding lost.
__device__ inline Half take_half(float& value) {
  Half half = 0;
  float taken = 0;
  asm("cvt.rn.f16.f32 %0, %2; cvt.f32.f16 %1, %0;" : "=h"(half), "=f"(taken) : "f"(value));
  value -= taken;
  return half;
}

template <class T>
struct alignas(4 * sizeof(T)) Four {
  T at[4];
};

__device__ inline Four<float> four_or_zeros(Matrix<const float> matrix, int row, int column) {
  if (matrix.has_aligned_tile(row, column, 1, 4))
    return *reinterpret_cast<const Four<float>*>(&matrix(row, column));
  return {matrix.or_zero(row, column), matrix.or_zero(row, column + 1),
          matrix.or_zero(row, column + 2), matrix.or_zero(row, column + 3)};
}

// One thread's walk along k through a panel of lines, four adjacent floats at a time. Those belong
// to one line if lines are ROWS, and to four if they are columns.
template <bool ROWS>
class Panel {
 public:
  static constexpr int lines = ROWS ? panel_rows : panel_columns;

  __device__ Panel(Matrix<const float> matrix, int index)
      : matrix_(matrix), first_(index * lines) {}

  // Within the panel, for the ith of the four.
  __device__ static int line(int i) {
    return ROWS ? threadIdx.x / across : threadIdx.x % across * 4 + i;
  }

  // Calls `visit(position, four)`, with zeros from k to the end of the last stage.
  template <bool BACKWARDS, class Visit>
  __device__ void walk(Visit visit) const {
    constexpr int batch = 4;  // loads in flight
    constexpr int stride = ROWS ? 4 * across : panel_threads / across;
    const int end = ceil_div(ROWS ? matrix_.columns : matrix_.rows, depth) * depth;
    const int rounds = ceil_div(end, batch * stride);
    for (int round = 0; round < rounds; ++round) {
      const int start = (BACKWARDS ? rounds - 1 - round : round) * batch * stride +
                        (ROWS ? threadIdx.x % across * 4 : threadIdx.x / across);
      Four<float> fours[batch];
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        const int2 at = place(start + i * stride);
        fours[i] = four_or_zeros(matrix_, at.y, at.x);
      }
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        if (start + i * stride < end) visit(start + i * stride, fours[i]);
      }
    }
  }

  __device__ void store(Matrix<Half> halves, int position, Four<Half> four) const {
    const int2 at = place(position);
    if (halves.holds(at.y, at.x)) *reinterpret_cast<Four<Half>*>(&halves(at.y, at.x)) = four;
  }

 private:
  static constexpr int across = ROWS ? panel_threads / lines : lines / 4;

  __device__ int2 place(int position) const {
    return ROWS ? int2{position, first_ + line(0)} : int2{first_ + line(0), position};
  }

  Matrix<const float> matrix_;
  int first_;
};

// Two walks: for the peaks, and then back, through what L2 still holds, for the halves.
template <bool ROWS>
__device__ void split_panel(Matrix<const float> matrix, int index, Matrix<Half> halves,
                            Line* lines) {
  const Panel<ROWS> panel(matrix, index);
  __shared__ unsigned peaks[Panel<ROWS>::lines];  // as bits, which order as magnitudes do
  __shared__ unsigned faint[Panel<ROWS>::lines];
  if (threadIdx.x < panel.lines) peaks[threadIdx.x] = faint[threadIdx.x] = 0;
  __syncthreads();

  constexpr int own_lines = ROWS ? 1 : 4;
  unsigned own_peaks[own_lines] = {};
  panel.template walk<false>([&](int, Four<float> four) {
    for (int i = 0; i < 4; ++i)
      own_peaks[i % own_lines] = max(own_peaks[i % own_lines], __float_as_uint(fabsf(four.at[i])));
  });
  if constexpr (ROWS) own_peaks[0] = __reduce_max_sync(~0U, own_peaks[0]);
  for (int i = 0; i < own_lines; ++i) {
    if (!ROWS || threadIdx.x % 32 == 0) atomicMax(&peaks[panel.line(i)], own_peaks[i]);
  }
  __syncthreads();

  Four<float> scales;
  for (int i = 0; i < 4; ++i) scales.at[i] = scale_for(peaks[panel.line(i)]);
  panel.template walk<true>([&](int position, Four<float> four) {
    Four<Half> high;
    Four<Half> low;
    for (int i = 0; i < 4; ++i) {
      float rest = four.at[i] * scales.at[i];
      if (fabsf(rest) < faint_below && four.at[i] != 0) atomicAdd(&faint[panel.line(i)], 1);
      high.at[i] = take_half(rest);
      low.at[i] = take_half(rest);
    }
    const int interleaved = position + position / depth * depth;
    panel.store(halves, interleaved, high);
    panel.store(halves, interleaved + depth, low);
  });
  __syncthreads();

  const int line = index * panel.lines + threadIdx.x;
  if (threadIdx.x >= panel.lines || line >= (ROWS ? matrix.rows : matrix.columns)) return;
  const float scale = scale_for(peaks[threadIdx.x]);
  lines[line] = {1 / scale, __uint_as_float(peaks[threadIdx.x]) * scale,
                 static_cast<float>(faint[threadIdx.x])};
}

}  // namespace split

// Panels of b take longest, so they go first.
template <int BLOCKS_PER_SM>
__global__ void __launch_bounds__(split::panel_threads, BLOCKS_PER_SM)
    split_operands(const float* a, const float* b, split::Half* a_halves, split::Half* b_halves,
                   split::Line* rows, split::Line* columns, int m, int n, int k) {
  const int both_halves = ceil_div(k, split::depth) * ring::slab;
  const int b_pitch = ceil_div(n, ring::slab) * ring::slab;
  const int b_panels = ceil_div(n, split::panel_columns);
  const int panel = blockIdx.x;
  if (panel < b_panels) {
    split::split_panel<false>({b, k, n}, panel, {b_halves, both_halves, b_pitch}, columns);
  } else {
    split::split_panel<true>({a, m, k}, panel - b_panels, {a_halves, m, both_halves}, rows);
  }
}
