// The roofs of DRAM and L2. A thread moves VECTORS pieces of 16 bytes, past L1, and there are as
// many blocks as it takes. A grid's y repeats the pass, for arrays that fit in L2.

namespace {

template <int VECTORS>
__device__ long long place(int i) {
  return (static_cast<long long>(blockIdx.x) * VECTORS + i) * blockDim.x + threadIdx.x;
}

template <int VECTORS>
__device__ void load(float4 (&values)[VECTORS], const float4* from) {
#pragma unroll
  for (int i = 0; i < VECTORS; ++i) values[i] = __ldcg(from + place<VECTORS>(i));
}

}  // namespace

template <int VECTORS>
__global__ void read_all(const float4* x, float* sink) {
  float4 values[VECTORS];
  load(values, x);
  float sum = 0;
  for (const float4& value : values) sum += value.x + value.y + value.z + value.w;
  if (sum < 0) *sink = sum;  // never so, but the compiler cannot know
}

template <int VECTORS>
__global__ void write_all(float4* z) {
#pragma unroll
  for (int i = 0; i < VECTORS; ++i) z[place<VECTORS>(i)] = {1, 2, 3, 4};
}

template <int VECTORS>
__global__ void copy(const float4* x, float4* z) {
  float4 values[VECTORS];
  load(values, x);
#pragma unroll
  for (int i = 0; i < VECTORS; ++i) z[place<VECTORS>(i)] = values[i];
}

template <int VECTORS>
__global__ void triad(const float4* x, const float4* y, float4* z) {
  float4 a[VECTORS];
  float4 b[VECTORS];
  load(a, x);
  load(b, y);
#pragma unroll
  for (int i = 0; i < VECTORS; ++i) {
    z[place<VECTORS>(i)] = {a[i].x + 3 * b[i].x, a[i].y + 3 * b[i].y, a[i].z + 3 * b[i].z,
                            a[i].w + 3 * b[i].w};
  }
}
