// Empties the cache of a CUDA or an OpenCL device. src/backend/flush_mix.hpp says how, and why.
#pragma once

#include <gpubench/portable.hpp>

// How far a range has come after this many steps, in tiles.
__device__ unsigned tiles_after(unsigned steps, unsigned long pace) {
  return (unsigned)(steps * pace >> 32);
}

#ifndef __OPENCL_VERSION__
extern "C" __global__ void gpubench_flush(uint4*, unsigned, unsigned long, unsigned long,
                                          unsigned long);
#endif

// A block takes one step. A tile has 16 bytes for each of its threads that has a lane.
__global__ void gpubench_flush(GLOBAL uint4* zeros, unsigned lanes, unsigned long read_pace,
                               unsigned long updated_pace, unsigned long written_pace) {
  if (threadIdx.x % 32 >= lanes) return;
  const unsigned tile_size = (blockDim.x + 31) / 32 * lanes;
  const unsigned step = blockIdx.x;
  GLOBAL uint4* read = zeros + threadIdx.x / 32 * lanes + threadIdx.x % 32;
  GLOBAL uint4* updated = read + tiles_after(gridDim.x, read_pace) * tile_size;
  GLOBAL uint4* written = updated + tiles_after(gridDim.x, updated_pace) * tile_size;

  const uint4 zero = {0, 0, 0, 0};
  const unsigned updated_tile = tiles_after(step, updated_pace);
  const bool updates = updated_tile < tiles_after(step + 1, updated_pace);
  uint4 all = updates ? updated[updated_tile * tile_size] : zero;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const unsigned tile = tiles_after(step, read_pace) + i;
    const uint4 one = tile < tiles_after(step + 1, read_pace) ? read[tile * tile_size] : zero;
    const uint4 both = {all.x | one.x, all.y | one.y, all.z | one.z, all.w | one.w};
    all = both;
  }
  if (updates) updated[updated_tile * tile_size] = all;
  const unsigned written_tile = tiles_after(step, written_pace);
  if (written_tile < tiles_after(step + 1, written_pace)) written[written_tile * tile_size] = all;
  if ((all.x | all.y | all.z | all.w) != 0) zeros->x = 0;  // keeps the loads alive
}
