// Cuts the sum along k into parts, one for each blockIdx.y. Each part makes a whole FP32 matrix,
// and a second kernel adds those up: in a fixed order, so the result is the same every time.
#pragma once

#include "matrix.cuh"

// This block's steps, and where its sums go. There must be no more parts than steps.
struct Part {
  __device__ Part(int all_steps, float* all_sums, int m, int n)
      : first_step(boundary(all_steps, blockIdx.y)),
        steps(boundary(all_steps, blockIdx.y + 1) - first_step),
        sums{all_sums + static_cast<long long>(blockIdx.y) * m * n, m, n} {}

  __device__ static int boundary(long long all_steps, int part) {
    return static_cast<int>(all_steps * part / gridDim.y);
  }

  int first_step;
  int steps;
  Matrix<float> sums;
};

template <class Out>
__global__ void add_parts(const float* sums, Out* c, long long count, int parts) {
  const long long i = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= count) return;
  float total = 0;
#pragma unroll 8
  for (int part = 0; part < parts; ++part) total += sums[part * count + i];
  c[i] = static_cast<Out>(total);
}
