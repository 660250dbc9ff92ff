// Hopper's barrier in shared memory, which counts both threads and bytes, and the cluster of
// blocks that can reach it.
#pragma once

#include "shared_memory.cuh"

// A phase ends when all arrivals and all expected bytes have come; the next begins by itself.
class Barrier {
 public:
  __device__ void init(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals));
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }

  __device__ void arrive_and_expect(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                 "r"(bytes)
                 : "memory");
  }

  // At this barrier's twin in a block of the cluster, which may be this block.
  __device__ void arrive_in(unsigned block) {
    asm volatile(
        "{ .reg .b32 twin;\n"
        "  mapa.shared::cluster.u32 twin, %0, %1;\n"
        "  mbarrier.arrive.shared::cluster.b64 _, [twin]; }" ::"r"(address()),
        "r"(block)
        : "memory");
  }

  // Until `phase` has ended. Only its parity is kept, and phase -1 counts as ended.
  __device__ void wait(unsigned phase) const {
    asm volatile(
        "{ .reg .pred ended;\n"
        "  again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;\n"
        "  @!ended bra again; }" ::"r"(address()),
        "r"(phase % 2)
        : "memory");
  }

  __device__ unsigned address() const { return shared_address(&state_); }

 private:
  unsigned long long state_;
};

// __syncthreads() for all blocks of the cluster.
__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;" ::: "memory");
}
