// For a c with too few tiles to occupy the GPU: several blocks share each tile, and each runs
// warp_specialized.cu's loop over a part of k.
#include <cuda_bf16.h>

#include "../common/parts.cuh"
#include "../common/store_strip.cuh"
#include "../common/tile_ring.cuh"
#include "repack.cuh"

template <int BN>
__global__ void __launch_bounds__(ring::specialized_threads, 1)
    split_k(const __grid_constant__ tma::Map a, const __grid_constant__ tma::Map b, float* sums,
            int m, int n, int k) {
  auto& stages = dynamic_shared<ring::Ring<BN>>();
  stages.init();
  const Part part(ceil_div(k, ring::slab), sums, m, n);
  const Tile tile = TileOrder<ring::tile_height, BN>(m, n).own();

  const auto produce = [&] {
    ring::Producer(stages, a, b).load(tile, part.first_step, part.steps);
  };
  const auto consume = [&] {
    ring::Consumer<wgmma::Format::bf16, BN> consumer(stages);
    consumer.sum(part.steps);
    float2 pairs[BN / 4];
#pragma unroll
    for (int i = 0; i < BN / 4; ++i) pairs[i] = {consumer.sums[2 * i], consumer.sums[2 * i + 1]};
    store_strip(part.sums, tile.row + ring::warp_index() * ring::warp_height, tile.column, pairs);
  };
  ring::specialize(produce, consume);
}
