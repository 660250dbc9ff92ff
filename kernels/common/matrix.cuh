// A row-major matrix in global memory, with the edge cases that every tiled kernel meets.
#pragma once

#include "indexing.cuh"

template <class T>
struct Matrix {
  T* data;
  int rows;
  int columns;

  __device__ bool holds(int row, int column) const { return row < rows && column < columns; }
  __device__ T& operator()(int row, int column) const { return data[at(row, column, columns)]; }

  // Zero beyond the edges, so that a partial tile adds nothing to a sum.
  __device__ float or_zero(int row, int column) const {
    return holds(row, column) ? static_cast<float>((*this)(row, column)) : 0.0F;
  }

  // Whether a tile lies wholly inside, with rows that start on 16-byte boundaries.
  __device__ bool has_aligned_tile(int row, int column, int height, int width) const {
    return columns % (16 / sizeof(T)) == 0 && holds(row + height - 1, column + width - 1);
  }

  // Four floats as one access; only within an aligned tile.
  __device__ float4 load4(int row, int column) const {
    return *reinterpret_cast<const float4*>(&(*this)(row, column));
  }
  __device__ void store4(int row, int column, float4 values) const {
    *reinterpret_cast<float4*>(&(*this)(row, column)) = values;
  }
};

__host__ __device__ constexpr int ceil_div(int a, int b) { return (a - 1) / b + 1; }

// This block's corner; see corner_row.
struct TileCorner {
  int row;
  int column;

  __device__ TileCorner(int matrix_columns, int height, int width)
      : row(corner_row(matrix_columns, height, width)),
        column(corner_column(matrix_columns, width)) {}

  __device__ TileCorner mirrored() const {
    TileCorner other = *this;
    other.row = column;
    other.column = row;
    return other;
  }
};
