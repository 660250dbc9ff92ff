// A thread takes WIDTH points of a row through DEPTH planes, and keeps them in registers: what is
// ahead in one step is the centre of the next, and then behind. Only that stream comes from DRAM.
// The neighbours within a plane are other threads' streams, so they come from the caches.
// Threads cover a plane as one long row, so that a narrow grid leaves none idle; where a plane is
// smaller than a block, the block's y takes further planes.
#include "heat.cuh"

template <int WIDTH>
struct alignas(WIDTH * sizeof(float)) Points {
  float at[WIDTH];
};

template <int WIDTH>
__device__ Points<WIDTH> points_or_zeros(const float* first, bool is_inside) {
  return is_inside ? *reinterpret_cast<const Points<WIDTH>*>(first) : Points<WIDTH>{};
}

// WIDTH must divide nx.
template <int WIDTH, int DEPTH, int THREADS>
__global__ void __launch_bounds__(THREADS)
    register_streaming(const float* __restrict__ in, float* __restrict__ out, int nx, int ny,
                       int nz) {
  const int plane = nx * ny;
  const int spot = static_cast<int>(blockIdx.x * THREADS + threadIdx.x) * WIDTH;
  const int front = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y) * DEPTH;
  if (spot >= plane || front >= nz) return;
  const int x = spot % nx;
  in += static_cast<long long>(front) * plane + spot;
  out += static_cast<long long>(front) * plane + spot;

  auto behind = points_or_zeros<WIDTH>(in - plane, front > 0);
  auto centre = points_or_zeros<WIDTH>(in, true);
#pragma unroll
  for (int step = 0; step < DEPTH; ++step, in += plane, out += plane) {
    // No early exit, so that the compiler may start the loads of later steps.
    const bool is_inside = front + step < nz;
    const auto ahead = points_or_zeros<WIDTH>(in + plane, front + step + 1 < nz);
    const auto above = points_or_zeros<WIDTH>(in - nx, is_inside && spot >= nx);
    const auto below = points_or_zeros<WIDTH>(in + nx, is_inside && spot + nx < plane);
    const float left = is_inside && x > 0 ? in[-1] : 0.0F;
    const float right = is_inside && x + WIDTH < nx ? in[WIDTH] : 0.0F;
    Points<WIDTH> result;
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) {
      const float along_x =
          (i > 0 ? centre.at[i - 1] : left) + (i + 1 < WIDTH ? centre.at[i + 1] : right);
      result.at[i] = HEAT_STEP(
          centre.at[i], along_x + (above.at[i] + below.at[i]) + (behind.at[i] + ahead.at[i]));
    }
    if (is_inside) *reinterpret_cast<Points<WIDTH>*>(out) = result;
    behind = centre;
    centre = ahead;
  }
}
