// Each thread keeps a TM x TN patch of c in registers. TM + TN shared loads then feed TM * TN
// multiply-adds: 16 for 64, where tiled.cu needs 128.
// The block still stands idle while each tile arrives, 4 bytes a load; see vectorized.cu.
#include "register_tiled.cuh"

template <int BM, int BN, int BK, int TM, int TN>
__global__ void __launch_bounds__((BM / TM) * (BN / TN))
    register_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply_in_registers<BM, BN, BK, TM, TN, float, float>({a, m, k}, {b, k, n}, {c, m, n});
}
