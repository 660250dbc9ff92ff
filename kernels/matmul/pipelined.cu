// Tiles go from global to shared memory by asynchronous copies, several steps ahead. The registers
// that staged them in vectorized.cu now hold the next operands, so no multiply-add waits for a
// load. The suite compiles this with `-Xptxas=-O1`: at higher levels ptxas reorders the
// multiply-adds, which undoes WarpTile's zigzag and is slower. What remains is the rate
// of the FP32 units; see split_fp16.cu.
#include "pipelined.cuh"

template <int BM, int BN, int BK, int TM, int TN, int STAGES, int CHUNK, int BLOCKS_PER_SM>
__global__ void __launch_bounds__((BM / TM) * (BN / TN), BLOCKS_PER_SM)
    pipelined(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply_pipelined<BM, BN, BK, TM, TN, STAGES, CHUNK>({a, m, k}, {b, k, n}, {c, m, n}, 0,
                                                        ceil_div(k, BK));
}
