// Hopper's tensor memory accelerator: one thread asks for a box of a matrix, and the hardware
// computes the addresses, swizzles, and minds the edges. Loads read zeros there; stores stop.
#pragma once

#include "barrier.cuh"

namespace tma {

// A matrix and the size of its boxes, as cuda/ring_host.hpp encodes them. A kernel takes one as a
// `const __grid_constant__` parameter.
struct alignas(64) Map {
  unsigned char opaque[128];
};

// Spares the first use of a map its wait for DRAM.
__device__ inline void prefetch(const Map& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

// Its bytes count at `arrival`.
__device__ inline void load(void* to, const Map& map, int row, int column, Barrier& arrival) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(to)),
      "l"(&map), "r"(column), "r"(row), "r"(arrival.address())
      : "memory");
}

// One read of L2, delivered to the same place, and the same barrier, in each block of the cluster.
template <int CLUSTER>
__device__ void multicast(void* to, const Map& map, int row, int column, Barrier& arrival) {
  if constexpr (CLUSTER == 1) {
    load(to, map, row, column, arrival);
  } else {
    constexpr unsigned short every_block = (1 << CLUSTER) - 1;
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(to)),
        "l"(&map), "r"(column), "r"(row), "r"(arrival.address()), "h"(every_block)
        : "memory");
  }
}

__device__ inline void store(const void* from, const Map& map, int row, int column) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%1, {%2, %3}], [%0];\n"
      "cp.async.bulk.commit_group;" ::"r"(shared_address(from)),
      "l"(&map), "r"(column), "r"(row)
      : "memory");
}

// Until at most PENDING of this thread's stores still need their shared memory.
template <int PENDING>
__device__ void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(PENDING) : "memory");
}

}  // namespace tma
