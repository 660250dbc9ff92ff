// The plainest way to move a case's bytes: reads up to two arrays of n floats, and writes their sum
// to `y` in place, to `z`, or nowhere. A thread moves VECTORS pieces of 16 bytes from each.
#include <gpubench/portable.hpp>

#ifndef VECTORS
#define VECTORS 1
#endif

__global__ void stream(GLOBAL const float4* x, GLOBAL float4* y, GLOBAL float4* z, long n,
                       int inputs, int updated, int outputs) {
  const long start = (long)blockIdx.x * VECTORS * blockDim.x + threadIdx.x;
  GLOBAL const float4* first = (inputs > 0 ? x : y) + start;
  GLOBAL const float4* second = (updated > 0 ? y : x + n / 4) + start;
  GLOBAL float4* target = (updated > 0 ? y : z) + start;

  const float4 unread = {1, 2, 3, 4};
  float4 a[VECTORS];
  float4 b[VECTORS];
  for (int i = 0; i < VECTORS; ++i) {
    a[i] = inputs + updated > 0 ? first[i * blockDim.x] : unread;
    b[i] = inputs + updated > 1 ? second[i * blockDim.x] : unread;
  }
  for (int i = 0; i < VECTORS; ++i) {
    const float4 sum = {a[i].x + b[i].x, a[i].y + b[i].y, a[i].z + b[i].z, a[i].w + b[i].w};
    // The sum is never so large, but the compiler cannot know, and keeps the loads.
    if (updated + outputs > 0 || sum.x + sum.y + sum.z + sum.w > 1e9F) target[i * blockDim.x] = sum;
  }
}
