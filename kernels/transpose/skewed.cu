// When m is odd, the output's rows start anywhere in a 32-byte sector, so square tiles share a
// sector at both ends of every row, and each writes a part of it. Here each row of a tile slides
// back to a multiple of ALIGN floats, and only whole sectors are written. The price is ALIGN - 1
// more rows of input for each tile, which L2 still has from the tile before.
// A tile need not be square, so a skinny matrix can fill it.
#include "../common/matrix.cuh"

template <int HEIGHT, int WIDTH, int ALIGN, int THREADS>
__global__ void __launch_bounds__(THREADS)
    skewed(const float* __restrict__ in, float* __restrict__ out, int m, int n) {
  static_assert(HEIGHT % ALIGN == 0 && THREADS % WIDTH == 0 && THREADS % HEIGHT == 0);
  static_assert(HEIGHT * WIDTH % THREADS == 0);
  constexpr int slack = ALIGN - 1;
  __shared__ float tile[slack + HEIGHT][WIDTH + 1];
  const TileCorner corner = TileCorner(m + slack, WIDTH, HEIGHT).mirrored();

  // All of a thread's loads start before the first is needed.
  constexpr int rows_at_once = THREADS / WIDTH;
  constexpr int loads = ceil_div(slack + HEIGHT, rows_at_once);
  const int x = threadIdx.x % WIDTH;
  const int first = threadIdx.x / WIDTH;
  const Matrix<const float> source{in, m, n};
  float values[loads];
#pragma unroll
  for (int i = 0; i < loads; ++i) {
    const int y = first + i * rows_at_once;
    const int row = corner.row - slack + y;
    values[i] = row >= 0 && y < slack + HEIGHT ? source.or_zero(row, corner.column + x) : 0.0F;
  }
#pragma unroll
  for (int i = 0; i < loads; ++i) {
    const int y = first + i * rows_at_once;
    if (y < slack + HEIGHT) tile[y][x] = values[i];
  }
  __syncthreads();

  const Matrix<float> target{out, n, m};
#pragma unroll
  for (int step = 0; step < WIDTH; step += THREADS / HEIGHT) {
    const int across = step + threadIdx.x / HEIGHT;
    const int row = corner.column + across;
    const int slide = static_cast<unsigned>(row) * m % ALIGN;
    const int along = static_cast<int>(threadIdx.x % HEIGHT) - slide;
    const int column = corner.row + along;
    if (column >= 0 && target.holds(row, column)) target(row, column) = tile[slack + along][across];
  }
}
