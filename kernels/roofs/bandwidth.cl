// The roofs of DRAM and the caches in OpenCL C, which has neither the templates nor the loads past
// L1 of bandwidth.cu.

// A processor's core is fastest on one long run of its own, in the widest vectors.
__kernel void read_runs(__global const float16* x, __global float* sink, long n, int passes) {
  const long steps = n / 64;
  const long first = steps * get_group_id(0) / get_num_groups(0);
  const long last = steps * (get_group_id(0) + 1) / get_num_groups(0);
  float16 sums[4] = {0, 0, 0, 0};
  for (int pass = 0; pass < passes; ++pass) {
    for (long step = first; step < last; ++step) {
#pragma unroll
      for (int i = 0; i < 4; ++i) sums[i] += x[4 * step + i];
    }
  }
  if (any(sums[0] + sums[1] + sums[2] + sums[3] < 0)) *sink = 1;  // never so
}

#ifdef VECTORS

// A thread moves VECTORS pieces of 16 bytes. A grid's y repeats the pass.
#define FOR_EACH_PIECE _Pragma("unroll") for (int i = 0; i < VECTORS; ++i)
#define PIECE ((get_group_id(0) * VECTORS + i) * THREADS + get_local_id(0))

__kernel void read_all(__global const float4* x, __global float* sink) {
  float4 sum = 0;
  FOR_EACH_PIECE sum += x[PIECE];
  if (sum.x + sum.y + sum.z + sum.w < 0) *sink = 1;  // never so
}

__kernel void write_all(__global float4* z) { FOR_EACH_PIECE z[PIECE] = (float4)(1, 2, 3, 4); }

__kernel void copy(__global const float4* restrict x, __global float4* restrict z) {
  FOR_EACH_PIECE z[PIECE] = x[PIECE];
}

__kernel void triad(__global const float4* restrict x, __global const float4* restrict y,
                    __global float4* restrict z) {
  FOR_EACH_PIECE z[PIECE] = x[PIECE] + 3 * y[PIECE];
}

#endif
