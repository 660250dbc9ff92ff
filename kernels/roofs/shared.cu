// The roof of shared memory: 16-byte loads without bank conflicts, and nothing else.
#include "../common/shared_memory.cuh"

// In PTX, since the compiler would keep the first load's result for all the others.
__device__ uint4 load_shared(const uint4* pointer) {
  uint4 value;
  asm volatile("ld.volatile.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
               : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
               : "r"(shared_address(pointer)));
  return value;
}

__global__ void read_shared(unsigned* sink, int loads) {
  __shared__ uint4 words[256];
  words[threadIdx.x] = {threadIdx.x, 1, 2, 3};
  unsigned mixed = 0;
#pragma unroll 32
  for (int i = 0; i < loads; ++i) {
    const uint4 value = load_shared(&words[threadIdx.x]);
    mixed += value.x ^ value.y ^ value.z ^ value.w;
  }
  if (mixed == 1) *sink = mixed;
}
