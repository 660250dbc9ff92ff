// Copies from global to shared memory that pass through no register, and that a thread need not
// wait for (cp.async, since Ampere).
#pragma once

#include "shared_memory.cuh"

namespace async {

// COUNT elements, aligned to their whole size. Writes zeros, and reads nothing, unless `exists`.
template <int COUNT = 1, class T>
__device__ void copy(T* to, const T* from, bool exists = true) {
  constexpr int bytes = COUNT * sizeof(T);
  if constexpr (bytes == 16) {  // NOLINT(bugprone-branch-clone): it does not read PTX
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)),
                 "l"(from), "r"(exists ? bytes : 0));
  } else if constexpr (bytes == 4) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;" ::"r"(shared_address(to)),
                 "l"(from), "r"(exists ? bytes : 0));
  } else {
    static_assert(COUNT == 1);
    *to = exists ? __ldg(from) : T{};  // too small for cp.async
  }
}

// Closes this thread's group of copies, which may be empty.
__device__ inline void commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Until at most PENDING of this thread's groups are on their way.
template <int PENDING>
__device__ void wait() {
  asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
}

// The same for every thread of the block, whose copies are then visible to all.
template <int PENDING>
__device__ void wait_for_block() {
  wait<PENDING>();
  __syncthreads();
}

}  // namespace async
