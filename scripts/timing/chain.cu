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

// One float a thread, which keeps too little in flight to fill the memory.
extern "C" __global__ void scalar_add(const float* x, float* y, long long n) {
  y[piece()] = x[piece()] + x[piece() + 4 * n / 3];
}

extern "C" __global__ void scalar_relu(const float* x, float* y, long long /*n*/) {
  y[piece()] = fmaxf(x[piece()], 0);
}

// Three points of a row, weighted; two results a thread.
extern "C" __global__ void smooth(const float* x, float2* y, long long n) {
  const long long i = 2 * piece();
  const float left = i > 0 ? x[i - 1] : 0;
  const float right = i + 2 < 2 * n ? x[i + 2] : 0;
  y[piece()] = {(left + 2 * x[i] + x[i + 1]) / 4, (x[i] + 2 * x[i + 1] + right) / 4};
}

// One float at a time, in a loop over the grid.
extern "C" __global__ void looping_add(const float* x, float* y, long long n) {
  const long long count = 4 * n / 3;
  for (long long i = piece(); i < count; i += 256LL * gridDim.x) y[i] = x[i] + x[i + count];
}

// A thread takes four pieces of each array.
extern "C" __global__ void swiglu(const float4* __restrict__ x, float4* __restrict__ y,
                                  long long n) {
  const auto gated = [](float gate, float value) { return value * gate / (1 + __expf(-gate)); };
  for (long long i = 0; i < 4; ++i) {
    const long long at = blockIdx.x * 1024LL + 256 * i + threadIdx.x;
    const float4 a = x[at];
    const float4 b = x[at + n / 3];
    y[at] = {gated(a.x, b.x), gated(a.y, b.y), gated(a.z, b.z), gated(a.w, b.w)};
  }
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
