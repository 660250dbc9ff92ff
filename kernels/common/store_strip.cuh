// Stores 16 rows of results as the tensor cores leave them in a warp's registers: in blocks of
// 16 x 8, of which a lane has two adjacent elements in row lane / 4, and the two 8 rows below.
#pragma once

#include "matrix.cuh"

template <class T, class Pair, int PAIRS>
__device__ void store_strip(Matrix<T> matrix, int top, int left, const Pair (&pairs)[PAIRS]) {
  const int lane = threadIdx.x % 32;
  const auto row = [&](int i) { return top + lane / 4 + i % 2 * 8; };
  const auto column = [&](int i) { return left + lane % 4 * 2 + i / 2 * 8; };
  if (matrix.has_aligned_tile(top, left, 16, PAIRS * 4)) {
#pragma unroll
    for (int i = 0; i < PAIRS; ++i)
      *reinterpret_cast<Pair*>(&matrix(row(i), column(0)) + i / 2 * 8) = pairs[i];
    return;
  }
#pragma unroll
  for (int i = 0; i < PAIRS; ++i) {
    T* first = &matrix(row(i), column(0)) + i / 2 * 8;
    if (matrix.holds(row(i), column(i))) first[0] = pairs[i].x;
    if (matrix.holds(row(i), column(i) + 1)) first[1] = pairs[i].y;
  }
}
