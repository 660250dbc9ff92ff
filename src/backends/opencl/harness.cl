// The kernels that surround a case on OpenCL. harness.cu gives the reasons.
#include "../../backend/harness/flush.hpp"

// OpenCL has no clock, so this takes steps that depend on one another. With a third as many, an
// H100's floor is still up to a microsecond high after a large inout buffer is restored.
__kernel void gpubench_wait(__global uint* zeros) {
  uint state = get_global_id(0) + 1;
  for (int step = 0; step < 12288; ++step) state = (state ^ state >> 15) * 0x2c1b3c6dU;
  if (state == 0) zeros[0] = 0;  // keeps the loop alive
}

// NVIDIA's compiler fails on a kernel without parameters, when asked to describe them.
__kernel void gpubench_empty(__global uint4* unused) {}

// Sets `differs` unless every word is that of `others` or, if that is null, `pattern`.
__kernel void gpubench_screen(__global const ulong* words, ulong count,
                              __global const ulong* others, ulong pattern,
                              __global uchar* differs) {
  const ulong i = get_global_id(0);
  if (i < count && words[i] != (others ? others[i] : pattern)) *differs = 1;
}
