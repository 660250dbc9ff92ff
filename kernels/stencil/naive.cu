// One thread for each point, and seven loads. The caches keep most of them from DRAM, but each
// still costs an instruction and a bounds check; see tiled.cu.
// It is plain enough to be the reference too.
#include <gpubench/portable.hpp>

#include "heat.cuh"

__global__ void naive(GLOBAL const float* in, GLOBAL float* out, int nx, int ny, int nz) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z;
  if (x >= nx || y >= ny) return;
  const long plane = (long)nx * ny;
  const long i = z * plane + (long)y * nx + x;
  const float along_x = (x > 0 ? in[i - 1] : 0.0F) + (x + 1 < nx ? in[i + 1] : 0.0F);
  const float along_y = (y > 0 ? in[i - nx] : 0.0F) + (y + 1 < ny ? in[i + nx] : 0.0F);
  const float along_z = (z > 0 ? in[i - plane] : 0.0F) + (z + 1 < nz ? in[i + plane] : 0.0F);
  out[i] = HEAT_STEP(in[i], along_x + along_y + along_z);
}
