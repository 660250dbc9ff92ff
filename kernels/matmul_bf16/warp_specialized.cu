// Warps with one job each. A producer refills every stage the moment it is empty, and two consumer
// warpgroups do nothing but multiply. They meet only at the ring's barriers.
// By itself that gains nothing, since the tensor cores rest only while a block fills its ring and
// while it writes its tile. But a producer on its own can run ahead of that; see persistent.cu.
#include "repack.cuh"
#include "result_writer.cuh"

template <int BN>
__global__ void __launch_bounds__(ring::specialized_threads, 1)
    warp_specialized(const __grid_constant__ tma::Map a, const __grid_constant__ tma::Map b,
                     const __grid_constant__ tma::Map c_map, Bf16* c, int m, int n, int k) {
  auto& shared = dynamic_shared<SharedTiles<BN>>();
  shared.ring.init();
  const int steps = ceil_div(k, ring::slab);
  const Tile tile = TileOrder<ring::tile_height, BN>(m, n).own();

  const auto produce = [&] { ring::Producer(shared.ring, a, b).load(tile, 0, steps); };
  const auto consume = [&] {
    ring::Consumer<wgmma::Format::bf16, BN> consumer(shared.ring);
    ResultWriter<BN> writer(shared.outbox, c_map, {c, m, n});
    consumer.sum(steps);
    writer.take(consumer.sums, tile);
    writer.finish();
  };
  ring::specialize(produce, consume);
}
