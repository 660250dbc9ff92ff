// Register tiling with every access 16 bytes wide, and with two shared tiles: the next one is on
// its way from global memory while this one is multiplied, and one barrier a step is enough.
// The tile of a is stored transposed, so that a thread's four rows are one shared load.
// Operands are still loaded just before they are needed; see pipelined.cu.
#include "warp_tile.cuh"

// One thread's share of a HEIGHT x WIDTH tile, held in registers between global and shared memory.
template <int THREADS, int HEIGHT, int WIDTH>
struct Staged {
  static constexpr int count = HEIGHT * WIDTH / 4 / THREADS;
  static_assert(count * 4 * THREADS == HEIGHT * WIDTH, "threads must share a tile evenly");
  float4 values[count];

  __device__ static int row(int i) { return (threadIdx.x + i * THREADS) / (WIDTH / 4); }
  __device__ static int column(int i) { return (threadIdx.x + i * THREADS) % (WIDTH / 4) * 4; }

  __device__ void fetch(Matrix<const float> matrix, int top, int left) {
    if (matrix.has_aligned_tile(top, left, HEIGHT, WIDTH)) {
#pragma unroll
      for (int i = 0; i < count; ++i) values[i] = matrix.load4(top + row(i), left + column(i));
      return;
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
      const auto at = [&](int j) { return matrix.or_zero(top + row(i), left + column(i) + j); };
      values[i] = {at(0), at(1), at(2), at(3)};
    }
  }

  __device__ void put(float (&tile)[HEIGHT][WIDTH]) const {
#pragma unroll
    for (int i = 0; i < count; ++i)
      *reinterpret_cast<float4*>(&tile[row(i)][column(i)]) = values[i];
  }

  template <int PITCH>
  __device__ void put_transposed(float (&tile)[WIDTH][PITCH]) const {
#pragma unroll
    for (int i = 0; i < count; ++i) {
      tile[column(i) + 0][row(i)] = values[i].x;
      tile[column(i) + 1][row(i)] = values[i].y;
      tile[column(i) + 2][row(i)] = values[i].z;
      tile[column(i) + 3][row(i)] = values[i].w;
    }
  }
};

// A block makes BM x BN of c, in steps of BK along k; a thread makes TM x TN of that.
template <int BM, int BN, int BK, int TM, int TN, int BLOCKS_PER_SM>
__global__ void __launch_bounds__((BM / TM) * (BN / TN), BLOCKS_PER_SM)
    vectorized(const float* a, const float* b, float* c, int m, int n, int k) {
  constexpr int threads = (BM / TM) * (BN / TN);
  constexpr int padding = 4;  // spreads the transposing stores over the banks
  __shared__ __align__(16) float a_tiles[2][BK][BM + padding];
  __shared__ __align__(16) float b_tiles[2][BK][BN];
  const TileCorner corner(n, BM, BN);
  Staged<threads, BM, BK> next_a;
  Staged<threads, BK, BN> next_b;
  const auto fetch = [&](int depth) {
    next_a.fetch({a, m, k}, corner.row, depth);
    next_b.fetch({b, k, n}, depth, corner.column);
  };

  WarpTile<BN, TM, TN> patch;
  fetch(0);
  for (int depth = 0, half = 0; depth < k; depth += BK, half ^= 1) {
    next_a.put_transposed(a_tiles[half]);
    next_b.put(b_tiles[half]);
    __syncthreads();
    if (depth + BK < k) fetch(depth + BK);
#pragma unroll
    for (int step = 0; step < BK; ++step)
      patch.add(patch.load(a_tiles[half][step], b_tiles[half][step]));
  }
  patch.store({c, m, n}, corner);
}
