// The kernels of chain.py. Each moves the same bytes for one n: a count of 16-byte pieces.

namespace {

__device__ long long piece() { return blockIdx.x * 256LL + threadIdx.x; }
__device__ float4 operator+(float4 a, float4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

}  // namespace

extern "C" __global__ void nothing() {}

extern "C" __global__ void read_only(const float4* x, float4* y, long long n) {
  const float4 sum = x[piece()] + x[piece() + n / 2];
  if (sum.x + sum.y + sum.z + sum.w > 1e9F) *y = sum;
}

extern "C" __global__ void copy(const float4* x, float4* y, long long /*n*/) {
  y[piece()] = x[piece()];
}

extern "C" __global__ void triad(const float4* x, float4* y, long long n) {
  y[piece()] = x[piece()] + x[piece() + n / 3];
}

extern "C" __global__ void sum_of_five(const float4* x, float4* y, long long n) {
  float4 sum = x[piece()];
  for (int i = 1; i < 5; ++i) sum = sum + x[piece() + i * n / 6];
  y[piece()] = sum;
}

extern "C" __global__ void fill(const float4* /*x*/, float4* y, long long /*n*/) {
  y[piece()] = {1, 2, 3, static_cast<float>(threadIdx.x)};
}

extern "C" __global__ void saxpy(const float4* x, float4* y, long long /*n*/) {
  const float4 value = x[piece()];
  y[piece()] = value + value + y[piece()];
}

// Rows of 1,024 floats, in tiles of 32 by 32.
extern "C" __global__ void transpose(const float* x, float* y, long long n) {
  __shared__ float tile[32][33];
  const long long rows = n / 512;
  const long long top = blockIdx.x / 32 * 32LL;
  const long long left = blockIdx.x % 32 * 32LL;
  const unsigned lane = threadIdx.x % 32;
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    const unsigned row = threadIdx.x / 32 + 8 * i;
    tile[row][lane] = x[(top + row) * 1024 + left + lane];
  }
  __syncthreads();
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    const unsigned column = threadIdx.x / 32 + 8 * i;
    y[(left + column) * rows + top + lane] = tile[lane][column];
  }
}

// A block for each row of 2,048 floats.
extern "C" __global__ void rms_norm(const float4* x, float4* y, long long /*n*/) {
  __shared__ float of_warp[8];
  const long long first = blockIdx.x * 512LL + threadIdx.x;
  const float4 values[2] = {x[first], x[first + 256]};
  float squares = 0;
  for (const float4& v : values) squares += v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w;
  for (int distance = 16; distance > 0; distance /= 2)
    squares += __shfl_xor_sync(~0U, squares, distance);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = squares;
  __syncthreads();
  squares = 0;
  for (const float part : of_warp) squares += part;
  const float scale = rsqrtf(squares / 2048 + 1e-6F);
  for (long long i = 0; i < 2; ++i) {
    const float4 v = values[i];
    y[first + 256 * i] = {scale * v.x, scale * v.y, scale * v.z, scale * v.w};
  }
}
