// TMA needs rows that start on 16-byte boundaries, so a matrix of another width is first copied to
// one with padded rows. That takes time in proportion to n^2, and buys full speed for the n^3.
#pragma once

#include "../common/matrix.cuh"

// A thread makes 16 bytes. Its own loads are narrow, but a warp's are adjacent and meet in L1.
template <class Element>
__global__ void repack(const Element* from, Element* to, int rows, int columns, int pitch) {
  constexpr int width = sizeof(uint4) / sizeof(Element);
  const long long index = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  const auto row = static_cast<int>(index / (pitch / width));
  const auto column = static_cast<int>(index % (pitch / width) * width);
  const Matrix<const Element> source{from, rows, columns};
  if (!source.holds(row, column)) return;

  alignas(uint4) Element chunk[width];
#pragma unroll
  for (int i = 0; i < width; ++i) chunk[i] = column + i < columns ? source(row, column + i) : 0;
  reinterpret_cast<uint4*>(to)[index] = *reinterpret_cast<const uint4*>(chunk);
}
