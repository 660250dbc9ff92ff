// One block stays on each SM and takes tile after tile, so the tensor cores need not rest between
// them: the producer is already loading the next tile while this one ends, and this one's results
// leave during the next one's first steps. The blocks of a cluster share each load of b, which
// saves a third of the traffic from L2.
#include "repack.cuh"
#include "result_writer.cuh"

template <int BN, int CLUSTER>
__global__ void __launch_bounds__(ring::specialized_threads, 1)
    persistent(const __grid_constant__ tma::Map a, const __grid_constant__ tma::Map b,
               const __grid_constant__ tma::Map c_map, Bf16* c, int m, int n, int k) {
  auto& shared = dynamic_shared<SharedTiles<BN, CLUSTER>>();
  shared.ring.init();
  const int steps = ceil_div(k, ring::slab);
  const TileOrder<ring::tile_height, BN, CLUSTER> tiles(m, n);

  const auto produce = [&] { ring::Producer(shared.ring, a, b).load_all(tiles, steps); };
  const auto consume = [&] {
    ring::Consumer<wgmma::Format::bf16, BN, CLUSTER> consumer(shared.ring);
    ResultWriter<BN> writer(shared.outbox, c_map, {c, m, n});
    tiles.for_each([&](Tile tile) {
      consumer.sum(steps, [&] { writer.write_one_slab(); });
      writer.take(consumer.sums, tile);
    });
    writer.finish();
  };
  ring::specialize(produce, consume);
}
