// Places in a row-major matrix, for the kernels that CUDA and OpenCL share.
#pragma once

#include <gpubench/portable.hpp>

__device__ inline long at(int row, int column, int columns) { return (long)row * columns + column; }

// As a function, this is one predicate. Written in place it becomes two branches, and the loads
// behind them wait for one another: register_tiled.cu then takes twice as long on an H100.
__device__ inline bool is_within(int rows, int columns, int row, int column) {
  return row < rows && column < columns;
}

// Zero beyond the edges, so that a partial tile adds nothing to a sum. A macro, to take any type.
#define OR_ZERO(matrix, rows, columns, row, column) \
  (is_within(rows, columns, row, column) ? (float)(matrix)[at(row, column, columns)] : 0.0F)

// This block's corner, for a one-dimensional grid that covers a matrix row by row. (A grid's y
// ends at 65535, which a tall matrix would pass.)
__device__ inline int corner_row(int columns, int height, int width) {
  return (int)blockIdx.x / ((columns - 1) / width + 1) * height;
}
__device__ inline int corner_column(int columns, int width) {
  return (int)blockIdx.x % ((columns - 1) / width + 1) * width;
}
