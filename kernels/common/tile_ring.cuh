// A ring of stages in shared memory, through which 16-bit tiles pass from TMA to wgmma.
//
// Each stage has two barriers. `full` ends a phase when the stage's bytes have arrived, `empty`
// when every warp that reads it has let go. One Producer and several Consumers go round the ring,
// each at its own pace.
#pragma once

#include "ring_shape.cuh"
#include "tile_order.cuh"
#include "tma.cuh"
#include "wgmma.cuh"

namespace ring {

constexpr int slices = slab / 16;  // of a stage's depth, one for each wgmma

// One step along k, for a tile of c that is BN wide.
template <int BN>
struct Stage {
  unsigned short a[tile_height][slab];
  unsigned short b[BN / slab][slab][slab];
};

// The blocks of a cluster need the same tiles of b. Each loads its share of them for all, so a
// stage is empty only when it is empty in all.
template <int BN, int CLUSTER = 1>
struct alignas(1024) Ring {
  static constexpr int size = bytes_for_tiles / sizeof(Stage<BN>);
  Stage<BN> stages[size];
  Barrier full[size];
  Barrier empty[size];

  // By all threads.
  __device__ void init() {
    if (threadIdx.x < size) {
      full[threadIdx.x].init(1);
      empty[threadIdx.x].init(CLUSTER * consumer_warps);
    }
    if constexpr (CLUSTER > 1) sync_cluster();
    if constexpr (CLUSTER == 1) __syncthreads();
  }
};

// One thread.
template <int BN, int CLUSTER>
class Producer {
 public:
  __device__ Producer(Ring<BN, CLUSTER>& ring, const tma::Map& a, const tma::Map& b)
      : ring_(ring), a_(a), b_(b) {
    tma::prefetch(a);
    tma::prefetch(b);
  }

  __device__ void load(Tile tile, int step) {
    const unsigned slot = next_empty();
    Stage<BN>& stage = ring_.stages[slot];
    Barrier& full = ring_.full[slot];
    full.arrive_and_expect(sizeof(stage));
    tma::load(stage.a, a_, tile.row, step * slab, full);
    for (int i = blockIdx.x % CLUSTER; i < BN / slab; i += CLUSTER)
      tma::multicast<CLUSTER>(stage.b[i], b_, step * slab, tile.column + i * slab, full);
  }

  __device__ void load(Tile tile, int first_step, int steps) {
    for (int step = 0; step < steps; ++step) load(tile, first_step + step);
  }

  // All steps of all of this block's tiles.
  __device__ void load_all(const TileOrder<tile_height, BN, CLUSTER>& tiles, int steps) {
    tiles.for_each([&](Tile tile) { load(tile, 0, steps); });
    // A block must not end while another may still arrive at its barriers.
    for (int i = 0; CLUSTER > 1 && i < size; ++i) next_empty();
  }

 private:
  static constexpr int size = Ring<BN, CLUSTER>::size;

  __device__ unsigned next_empty() {
    ring_.empty[turn_ % size].wait(turn_ / size - 1);
    return turn_++ % size;
  }

  Ring<BN, CLUSTER>& ring_;
  const tma::Map& a_;
  const tma::Map& b_;
  unsigned turn_ = 0;
};

// The shuffle tells the compiler that all lanes agree, so descriptors stay in uniform registers.
__device__ inline int warp_index() { return __shfl_sync(~0U, threadIdx.x / 32, 0); }

// One thread of a warpgroup that sums 64 rows of the tile.
template <wgmma::Format FORMAT, int BN, int CLUSTER = 1>
class Consumer {
 public:
  // Sums 4i and 4i + 1 lie in row lane / 4 of the warp's 16, from column 8i + lane % 4 * 2.
  // Sums 4i + 2 and 4i + 3 lie eight rows below them.
  float sums[BN / 2];

  __device__ explicit Consumer(Ring<BN, CLUSTER>& ring) : ring_(ring) {}

  // Waits for the next stage. Calls of multiply() follow, and then wgmma::commit().
  __device__ void acquire() {
    const Stage<BN>& stage = ring_.stages[acquired_ % size];
    ring_.full[acquired_ % size].wait(acquired_ / size);
    ++acquired_;
    a_ = wgmma::descriptor(stage.a[first_row_]);
    b_ = wgmma::descriptor(stage.b, sizeof(stage.b[0]));
    wgmma::fence();
  }

  // A slice is 16 columns of a, or 16 rows of b. A descriptor counts in 16 bytes.
  __device__ void multiply(int a_slice, int b_slice, bool keep_sums = true) {
    wgmma::multiply<FORMAT, BN>(sums, a_ + a_slice * 2, b_ + b_slice * 2 * slab, keep_sums);
  }

  // Waits for the stage before the one just started, so the tensor cores always have work queued.
  __device__ void release_previous() {
    wgmma::wait<1>();
    release(acquired_ - 2);
  }

  // Waits for the stage just started. The sums can then be read.
  __device__ void finish() {
    wgmma::finish(sums);
    release(acquired_ - 1);
  }

  // The plain product of the next `steps` stages. `meanwhile` is called once for each, while the
  // tensor cores work on it.
  template <class Meanwhile>
  __device__ void sum(int steps, Meanwhile meanwhile) {
    for (int step = 0; step < steps; ++step) {
      acquire();
#pragma unroll
      for (int i = 0; i < slices; ++i) multiply(i, i, step > 0 || i > 0);
      wgmma::commit();
      if (step > 0) release_previous();
      meanwhile();
    }
    finish();
  }
  __device__ void sum(int steps) {
    sum(steps, [] {});
  }

 private:
  static constexpr int size = Ring<BN, CLUSTER>::size;

  __device__ void release(unsigned turn) {
    const unsigned lane = threadIdx.x % 32;
    if (lane < CLUSTER) ring_.empty[turn % size].arrive_in(lane);
  }

  Ring<BN, CLUSTER>& ring_;
  int first_row_ = warp_index() / 4 * 64;
  unsigned acquired_ = 0;
  wgmma::Descriptor a_ = 0;
  wgmma::Descriptor b_ = 0;
};

// Gives each warpgroup of a block of `specialized_threads` its role. They start with 168 registers
// a thread; the producer's needs few, and hands the rest to the consumers.
template <class Produce, class Consume>
__device__ void specialize(Produce produce, Consume consume) {
  if (warp_index() >= consumer_warps) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
    if (threadIdx.x == consumer_threads) produce();
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 240;");
    consume();
  }
}

}  // namespace ring
