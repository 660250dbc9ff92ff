// Empties the cache of a CUDA or an OpenCL device. src/device/flush_mix.hpp says how, and why.
#pragma once

#include <gpubench/portable.hpp>

// How far a range has come after this many steps, in tiles.
__device__ unsigned tiles_after(unsigned steps, unsigned long pace) {
  return (unsigned)(steps * pace >> 32);
}

#ifndef __OPENCL_VERSION__
extern "C" __global__ void gpubench_flush(uint4*, unsigned long, unsigned long, unsigned long);
#endif

// A block takes one step. A tile has 16 bytes for each of its threads.
__global__ void gpubench_flush(GLOBAL uint4* zeros, unsigned long read_pace,
                               unsigned long updated_pace, unsigned long written_pace) {
  const unsigned step = blockIdx.x;
  GLOBAL uint4* read = zeros + threadIdx.x;
  GLOBAL uint4* updated = read + tiles_after(gridDim.x, read_pace) * blockDim.x;
  GLOBAL uint4* written = updated + tiles_after(gridDim.x, updated_pace) * blockDim.x;

  const uint4 zero = {0, 0, 0, 0};
  const unsigned updated_tile = tiles_after(step, updated_pace);
  const bool updates = updated_tile < tiles_after(step + 1, updated_pace);
  uint4 all = updates ? updated[updated_tile * blockDim.x] : zero;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const unsigned tile = tiles_after(step, read_pace) + i;
    const uint4 one = tile < tiles_after(step + 1, read_pace) ? read[tile * blockDim.x] : zero;
    const uint4 both = {all.x | one.x, all.y | one.y, all.z | one.z, all.w | one.w};
    all = both;
  }
  if (updates) updated[updated_tile * blockDim.x] = all;
  const unsigned written_tile = tiles_after(step, written_pace);
  if (written_tile < tiles_after(step + 1, written_pace)) written[written_tile * blockDim.x] = all;
  if ((all.x | all.y | all.z | all.w) != 0) zeros->x = 0;  // keeps the loads alive
}
