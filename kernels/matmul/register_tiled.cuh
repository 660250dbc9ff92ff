// The body of register_tiled.cu, for any types: the reference runs it with FP64 sums.
#pragma once

#include "../common/matrix.cuh"

// Copies the HEIGHT x WIDTH tile at (row, column), with neighbouring threads along its rows.
template <int THREADS, int HEIGHT, int WIDTH, class Sum, class In>
__device__ void load_tile(Sum (&tile)[HEIGHT][WIDTH], Matrix<const In> matrix, int row,
                          int column) {
#pragma unroll
  for (int first = 0; first < HEIGHT * WIDTH; first += THREADS) {
    const int i = first + threadIdx.x;
    if (HEIGHT * WIDTH % THREADS == 0 || i < HEIGHT * WIDTH) {
      tile[i / WIDTH][i % WIDTH] = matrix.or_zero(row + i / WIDTH, column + i % WIDTH);
    }
  }
}

// A block makes BM x BN of c, in steps of BK along k; a thread makes TM x TN of that.
template <int BM, int BN, int BK, int TM, int TN, class Sum, class In, class Out = Sum>
__device__ void multiply_in_registers(Matrix<const In> a, Matrix<const In> b, Matrix<Out> c) {
  // A thread's elements are a whole row of threads apart, so that neighbours read neighbouring
  // banks and write neighbouring floats.
  constexpr int across = BN / TN;
  constexpr int down = BM / TM;
  const int x = threadIdx.x % across;
  const int y = threadIdx.x / across;
  const TileCorner corner(c.columns, BM, BN);
  __shared__ Sum a_tile[BM][BK];
  __shared__ Sum b_tile[BK][BN];

  Sum sums[TM][TN] = {};
  for (int depth = 0; depth < a.columns; depth += BK) {
    load_tile<across * down>(a_tile, a, corner.row, depth);
    load_tile<across * down>(b_tile, b, depth, corner.column);
    __syncthreads();
#pragma unroll
    for (int step = 0; step < BK; ++step) {
#pragma unroll
      for (int i = 0; i < TM; ++i) {
#pragma unroll
        for (int j = 0; j < TN; ++j)
          sums[i][j] += a_tile[y + i * down][step] * b_tile[step][x + j * across];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < TM; ++i) {
#pragma unroll
    for (int j = 0; j < TN; ++j) {
      const int row = corner.row + y + i * down;
      const int column = corner.column + x + j * across;
      if (c.holds(row, column)) c(row, column) = static_cast<Out>(sums[i][j]);
    }
  }
}
