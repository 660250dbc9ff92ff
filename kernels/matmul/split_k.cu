// For a c with too few tiles to occupy the GPU: several blocks share each tile, and each runs
// pipelined.cu's loop over a part of k. Shorter sums are more accurate too.
#include "../common/parts.cuh"
#include "pipelined.cuh"

template <int BM, int BN, int BK, int TM, int TN, int STAGES, int CHUNK, int BLOCKS_PER_SM>
__global__ void __launch_bounds__((BM / TM) * (BN / TN), BLOCKS_PER_SM)
    split_k(const float* a, const float* b, float* sums, int m, int n, int k) {
  const Part part(ceil_div(k, BK), sums, m, n);
  multiply_pipelined<BM, BN, BK, TM, TN, STAGES, CHUNK>({a, m, k}, {b, k, n}, part.sums,
                                                        part.first_step, part.steps);
}
