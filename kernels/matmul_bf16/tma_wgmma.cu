// Hopper's own instructions. TMA fills the stages at the word of one thread, and wgmma multiplies
// 64 x 16 by 16 x BN straight from them: no thread computes an address or holds an operand.
// The thread that loads also multiplies, so it can look no further than its own tile; see
// warp_specialized.cu.
#include "repack.cuh"
#include "result_writer.cuh"

template <int BN>
__global__ void __launch_bounds__(ring::consumer_threads, 1)
    tma_wgmma(const __grid_constant__ tma::Map a, const __grid_constant__ tma::Map b,
              const __grid_constant__ tma::Map c_map, Bf16* c, int m, int n, int k) {
  auto& shared = dynamic_shared<SharedTiles<BN>>();
  shared.ring.init();
  const int steps = ceil_div(k, ring::slab);
  const Tile tile = TileOrder<ring::tile_height, BN>(m, n).own();
  ring::Producer producer(shared.ring, a, b);
  int next_step = 0;
  const auto load_next = [&] {
    if (threadIdx.x == 0 && next_step < steps) producer.load(tile, next_step++);
    __syncwarp();
  };

  for (int i = 0; i < ring::Ring<BN>::size - 1; ++i) load_next();
  ring::Consumer<wgmma::Format::bf16, BN> consumer(shared.ring);
  consumer.sum(steps, load_next);

  ResultWriter<BN> writer(shared.outbox, c_map, {c, m, n});
  writer.take(consumer.sums, tile);
  writer.finish();
}
