// y = factor * x, with each kind of parameter that real files have.

typedef float real;
typedef struct {
  int count;
  float factor;
} Scaling;

kernel void plain(global const real* restrict x, global real* y, real factor, ulong n) {
  if (get_global_id(0) < n) y[get_global_id(0)] = factor * x[get_global_id(0)];
}

// Each thread scales what its mirror image in the block has loaded.
__kernel __attribute__((reqd_work_group_size(64, 1, 1))) void staged(
    __constant float* x, __local float* stage, __global float* y, Scaling scaling) {
  const int mirror = 63 - get_local_id(0);
  const int loaded = 64 * get_group_id(0) + mirror;
  if (loaded < scaling.count) stage[mirror] = x[loaded];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) < scaling.count)
    y[get_global_id(0)] = scaling.factor * stage[get_local_id(0)];
}
