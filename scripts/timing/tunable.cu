// A register-tiled matmul whose knobs are macros, as Kernel Tuner needs them. Sizes are multiples
// of the tiles.
#ifndef BM
#define BM 64
#define BN 64
#define BK 16
#define TM 4
#define TN 4
#endif

extern "C" __global__ void sgemm(const float* a, const float* b, float* c, int n) {
  constexpr int threads = (BM / TM) * (BN / TN);
  __shared__ float a_tile[BM][BK];
  __shared__ float b_tile[BK][BN];
  const int top = threadIdx.x / (BN / TN) * TM;
  const int left = threadIdx.x % (BN / TN) * TN;
  a += blockIdx.y * BM * n;
  b += blockIdx.x * BN;
  c += blockIdx.y * BM * n + blockIdx.x * BN;

  float sums[TM][TN] = {};
  for (int depth = 0; depth < n; depth += BK) {
    for (int i = threadIdx.x; i < BM * BK; i += threads)
      a_tile[i / BK][i % BK] = a[i / BK * n + depth + i % BK];
    for (int i = threadIdx.x; i < BK * BN; i += threads)
      b_tile[i / BN][i % BN] = b[(depth + i / BN) * n + i % BN];
    __syncthreads();
    for (int step = 0; step < BK; ++step) {
      for (int i = 0; i < TM; ++i) {
        for (int j = 0; j < TN; ++j) sums[i][j] += a_tile[top + i][step] * b_tile[step][left + j];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < TM; ++i) {
    for (int j = 0; j < TN; ++j) c[(top + i) * n + left + j] = sums[i][j];
  }
}
