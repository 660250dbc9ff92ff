// Loads and stores of 16 bytes, which keep more in flight with a quarter of the instructions.
// Blocks follow the output's rows, since DRAM minds scattered writes more than scattered reads.
// Tiles at an edge, or in rows that are not aligned, still move float by float; see skewed.cu.
#include "../common/matrix.cuh"

template <int TILE, int THREADS>
__device__ void move_floats(float (&tile)[TILE][TILE + 1], Matrix<const float> source,
                            Matrix<float> target, TileCorner corner) {
#pragma unroll
  for (int step = 0; step < TILE * TILE; step += THREADS) {
    const int y = (step + threadIdx.x) / TILE;
    const int x = threadIdx.x % TILE;
    tile[y][x] = source.or_zero(corner.row + y, corner.column + x);
  }
  __syncthreads();
#pragma unroll
  for (int step = 0; step < TILE * TILE; step += THREADS) {
    const int y = (step + threadIdx.x) / TILE;
    const int x = threadIdx.x % TILE;
    if (target.holds(corner.column + y, corner.row + x))
      target(corner.column + y, corner.row + x) = tile[x][y];
  }
}

template <int TILE, int THREADS>
__global__ void __launch_bounds__(THREADS) vectorized(const float* in, float* out, int m, int n) {
  __shared__ float tile[TILE][TILE + 1];
  const Matrix<const float> source{in, m, n};
  const Matrix<float> target{out, n, m};
  const TileCorner corner = TileCorner(m, TILE, TILE).mirrored();
  if (!source.has_aligned_tile(corner.row, corner.column, TILE, TILE) ||
      !target.has_aligned_tile(corner.column, corner.row, TILE, TILE)) {
    return move_floats<TILE, THREADS>(tile, source, target, corner);
  }

  // A warp covers 4 rows of 32 floats: with the padding, that is one float in each bank, whether
  // it is laid along the tile's rows or along its columns.
  constexpr int warps_across = TILE / 32;
  constexpr int rows_at_once = THREADS / 32 / warps_across * 4;
  static_assert(TILE % 32 == 0 && THREADS % TILE == 0 && TILE % rows_at_once == 0);
  const int warp = threadIdx.x / 32;
  const int x = warp % warps_across * 32 + threadIdx.x % 8 * 4;
  const int first = warp / warps_across * 4 + threadIdx.x % 32 / 8;
#pragma unroll
  for (int step = 0; step < TILE; step += rows_at_once) {
    const int y = first + step;
    const float4 values = source.load4(corner.row + y, corner.column + x);
    tile[y][x] = values.x;
    tile[y][x + 1] = values.y;
    tile[y][x + 2] = values.z;
    tile[y][x + 3] = values.w;
  }
  __syncthreads();
#pragma unroll
  for (int step = 0; step < TILE; step += rows_at_once) {
    const int y = first + step;
    target.store4(corner.column + y, corner.row + x,
                  {tile[x][y], tile[x + 1][y], tile[x + 2][y], tile[x + 3][y]});
  }
}
