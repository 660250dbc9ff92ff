// FP32 in and out, as accurate as FP32, on the FP16 tensor cores. With each input split into a high
// and a low half, a * b is high * high + high * low + low * high, to within 2^-21. The tensor cores
// are 15 times as fast as the FP32 units, so three products still win.
//
// Three kernels run in turn: split_operands; split_product, which is matmul_bf16/persistent.cu with
// other sums; and split_fallback, which redoes in FP32 any tile that the halves could not hold.
#include "../common/tile_ring.cuh"
#include "pipelined.cuh"
#include "split_fp16/operands.cuh"
#include "split_fp16/result.cuh"

// `period` is the number of steps between carries.
template <int BN, int CLUSTER>
__global__ void __launch_bounds__(ring::specialized_threads, 1)
    split_product(const __grid_constant__ tma::Map a, const __grid_constant__ tma::Map b,
                  const split::Line* rows, const split::Line* columns, float* c, int m, int n,
                  int k, int period) {
  struct Shared {
    ring::Ring<BN, CLUSTER> ring;
    split::WarpLines<BN> lines[ring::consumer_warps];
  };
  static_assert(sizeof(Shared) <= ring::shared_bytes);
  auto& shared = dynamic_shared<Shared>();
  shared.ring.init();
  const int steps = ceil_div(k, split::depth);
  const TileOrder<ring::tile_height, BN, CLUSTER> tiles(m, n);

  const auto produce = [&] { ring::Producer(shared.ring, a, b).load_all(tiles, steps); };
  const auto consume = [&] {
    ring::Consumer<wgmma::Format::fp16, BN, CLUSTER> consumer(shared.ring);
    const auto start_products = [&](bool keep) {
      constexpr int low = ring::slices / 2;  // the first slice of low halves
      consumer.acquire();
      // The small products go first, while the sums are small too.
      for (int i = 0; i < low; ++i) consumer.multiply(i, low + i, keep || i > 0);
      for (int i = 0; i < low; ++i) consumer.multiply(low + i, i);
      for (int i = 0; i < low; ++i) consumer.multiply(i, i);
      wgmma::commit();
    };
    const int warp = ring::warp_index();
    // The warpgroups carry at different times, so that one of them is always multiplying.
    const int first_period = warp < 4 ? period : ceil_div(period, 2);
    tiles.for_each([&](Tile tile) {
      tile.row += warp * ring::warp_height;
      shared.lines[warp].start_copy(rows, columns, tile);
      split::Carry<BN / 2> carry;
      for (int step = 0, due = first_period;; due += period) {
        const int end = min(due, steps);
        start_products(step > 0);
#pragma unroll 1
        while (++step < end) {
          start_products(true);
          consumer.release_previous();
        }
        consumer.finish();
        if (step == steps) break;
        carry.take_from(consumer.sums);
      }
      split::write_patches(carry, consumer.sums, shared.lines[warp], {c, m, n}, tile);
    });
  };
  ring::specialize(produce, consume);
}

template <int BK, int STAGES>
__global__ void __launch_bounds__(split::plain_threads, 2)
    split_fallback(const float* a, const float* b, float* c, int m, int n, int k) {
  constexpr int side = split::fallback_tile;
  static_assert(sizeof(PipelineStage<side, side, BK>[STAGES]) <= split::fallback_shared_bytes);
  if (split::any_patch_failed({c, m, n}, TileCorner(n, side, side), side))
    multiply_pipelined<side, side, BK, 8, 8, STAGES, 1>({a, m, k}, {b, k, n}, {c, m, n}, 0,
                                                        ceil_div(k, BK));
}

// In place of all three when k is so small that FP32 would round less than the halves do. There is
// then little arithmetic for each byte, so FP64 can be afforded.
#define SUM double
#define OUT float
#define register_tiled short_sums
#define BM split::short_sum_tile
#define BN BM
#define BK 16
#define TM 4
#define TN 4

#include "register_tiled.cu"  // NOLINT(bugprone-suspicious-include)
