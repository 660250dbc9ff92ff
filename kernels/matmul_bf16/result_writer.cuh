// The way out for the wgmma rungs: a warp's 16 rows of sums go to c as bf16, a slab at a time.
//
// A lane's sums are pairs scattered over a row. Shared memory gathers them, and TMA takes them from
// there while the warp goes on.
#pragma once

#include "../common/tile_ring.cuh"

using Bf16 = unsigned short;  // only its bits

// Two slabs for each warp: one is filled while the other leaves.
using Outbox = Bf16[ring::consumer_warps][2][ring::warp_height * ring::slab];

template <int BN, int CLUSTER = 1>
struct SharedTiles {
  ring::Ring<BN, CLUSTER> ring;
  Outbox outbox;
  static_assert(sizeof(ring) + sizeof(outbox) <= ring::shared_bytes);
};

__device__ inline unsigned round_to_bf16_pair(float first, float second) {
  unsigned pair = 0;
  asm("cvt.rn.bf16x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(first), "f"(second));
  return pair;
}

// Four blocks of 8 x 8, in the layout of the sums. Each lane gives the address of one row.
__device__ inline void store_matrices(Bf16* row, const unsigned* pairs) {
  asm volatile(
      "stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(shared_address(row)),
      "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3])
      : "memory");
}

template <int BN>
class ResultWriter {
 public:
  static constexpr int slabs = BN / ring::slab;

  __device__ ResultWriter(Outbox& outbox, const tma::Map& map, Matrix<Bf16> c)
      : outbox_(outbox), map_(map), c_(c) {
    if (threadIdx.x == 0 && suits_tma()) tma::prefetch(map);
  }

  // Rounds the sums into registers of its own, which frees them for the next tile.
  __device__ void take(const float (&sums)[BN / 2], Tile tile) {
    write_the_rest();
#pragma unroll
    for (int i = 0; i < BN / 4; ++i) pairs_[i] = round_to_bf16_pair(sums[2 * i], sums[2 * i + 1]);
    corner_ = {tile.row + warp_ * ring::warp_height, tile.column};
    next_slab_ = 0;
  }

  // Does nothing if all have been written.
  __device__ void write_one_slab() {
    if (next_slab_ == slabs) return;
    Bf16* box = outbox_[warp_][boxes_used_++ % 2];
    if (lane() == 0) tma::wait_for_stores<1>();
    __syncwarp();
    gather_next_slab(box);
    wgmma::publish_shared();
    __syncwarp();
    send(box, corner_.row, corner_.column + next_slab_++ * ring::slab);
  }

  // Shared memory must outlast the stores.
  __device__ void finish() {
    write_the_rest();
    tma::wait_for_stores<0>();
  }

 private:
  __device__ static int lane() { return threadIdx.x % 32; }

  // TMA cannot reach rows that start off a 16-byte boundary.
  __device__ bool suits_tma() const { return c_.columns % 8 == 0; }

  __device__ void write_the_rest() {
#pragma unroll 1
    while (next_slab_ < slabs) write_one_slab();
  }

  // Registers cannot be indexed at run time, so the other slabs move up.
  __device__ void gather_next_slab(Bf16* box) {
#pragma unroll
    for (int x = 0; x < ring::slab; x += 16)
      store_matrices(box + swizzled(lane() % 16, x + lane() / 16 * 8), pairs_ + x / 4);
#pragma unroll
    for (int i = ring::slab / 4; i < BN / 4; ++i) pairs_[i - ring::slab / 4] = pairs_[i];
  }

  __device__ void send(const Bf16* box, int top, int left) const {
    if (suits_tma()) {
      if (lane() == 0) tma::store(box, map_, top, left);
      return;
    }
#pragma unroll 4
    for (int y = 0; y < ring::warp_height; ++y) {
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        const int x = lane() + 32 * half;
        if (c_.holds(top + y, left + x)) c_(top + y, left + x) = box[swizzled(y, x)];
      }
    }
  }

  Outbox& outbox_;
  const tma::Map& map_;
  Matrix<Bf16> c_;
  int warp_ = ring::warp_index();
  unsigned pairs_[BN / 4];
  Tile corner_{};
  int next_slab_ = slabs;
  unsigned boxes_used_ = 0;
};
