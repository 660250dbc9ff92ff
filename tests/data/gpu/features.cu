// Each kernel makes y = scale * x by way of something that real files use.
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#ifndef SCALE
#define SCALE 0
#endif

namespace cg = cooperative_groups;

__device__ int index_in_grid() { return static_cast<int>(cg::this_grid().thread_rank()); }

extern "C" __global__ void plain(const float* __restrict__ x, float* __restrict__ y, size_t n,
                                 float scale) {
  if (const size_t i = index_in_grid(); i < n) y[i] = scale * x[i];
}

namespace outer::inner {

enum class Mode : short { off, on };  // NOLINT(performance-enum-size): a two-byte parameter

template <class T, int UNUSED>
static __global__ void by_value(const T* x, T* y, int n, __half scale, bool enabled, Mode mode,
                                const void* nothing) {
  const int i = index_in_grid();
  if (i < n && enabled && mode == Mode::on && nothing == nullptr) y[i] = __half2float(scale) * x[i];
}

}  // namespace outer::inner

struct Arguments {
  int n;
  const float* x;
  float* y;
  float scale;
};

__global__ void in_a_struct(const __grid_constant__ Arguments given) {
  if (const int i = index_in_grid(); i < given.n) given.y[i] = given.scale * given.x[i];
}

namespace {
__constant__ float scales[4];
}

__global__ void from_constant(const float* x, float* y, int n) {
  if (const int i = index_in_grid(); i < n) y[i] = scales[3] * x[i];
}

__global__ void far_in_shared(const float* x, float* y, int n) {
  extern __shared__ float staged[];
  constexpr int far = 15'000;  // past 48 KiB
  const int i = index_in_grid();
  if (i >= n) return;
  staged[far + threadIdx.x] = x[i];
  __syncthreads();
  y[i] = SCALE * staged[far + threadIdx.x];
}

__global__ void across_the_grid(const float* x, float* y, float* scratch, int n) {
  const int i = index_in_grid();
  if (i < n) scratch[n - 1 - i] = x[n - 1 - i];
  cg::this_grid().sync();
  if (i < n) y[i] = 3 * scratch[i];
}

__global__ void in_a_cluster(const float* x, float* y, int n) {
#if __CUDA_ARCH__ >= 900
  if (const int i = index_in_grid(); i < n)
    y[i] = static_cast<float>(cg::this_cluster().num_blocks() + 1) * x[i];
#else
  static_cast<void>(x), static_cast<void>(y), static_cast<void>(n);
#endif
}

// These two give the right answer, and only a sanitizer can tell what is wrong with them.
__global__ void reads_past_the_end(const volatile float* x, float* y, int n) {
  const int i = index_in_grid();
  const float value = x[i];
  if (i < n) y[i] = 3 * value;
}

__global__ void races(const float* x, float* y, int n) {
  __shared__ volatile float scale;
  scale = threadIdx.x < 32 ? 3 : 4;
  const float seen = scale;
  if (const int i = index_in_grid(); i < n && seen > 0) y[i] = 3 * x[i];
}
