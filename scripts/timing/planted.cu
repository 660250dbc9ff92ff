// Kernels with one fault each, for lines.py. A comment marks each fault's line and cause, and the
// one before a kernel gives its grid. Each has blocks of 256 threads, and n floats in and out.

namespace {
__device__ int element() { return static_cast<int>(blockIdx.x * 256 + threadIdx.x); }
}  // namespace

// grid: n / 256
extern "C" __global__ void gather_columns(const float* in, float* out, int n) {
  const int i = element();
  const int source = i % 2048 * (n / 2048) + i / 2048;
  const float value = in[source];  // fault: uncoalesced
  out[i] = 2 * value + 1;
}

// grid: n / 256
extern "C" __global__ void scatter_columns(const float* in, float* out, int n) {
  const int i = element();
  const float value = 2 * in[i];
  const int target = i % 2048 * (n / 2048) + i / 2048;
  out[target] = value;  // fault: uncoalesced
}

// grid: n / 1024
extern "C" __global__ void transpose_tiles(const float* in, float* out, int /*n*/) {
  __shared__ float tile[32][32];
  const unsigned first = blockIdx.x * 1024;
  const unsigned lane = threadIdx.x % 32;
  for (unsigned i = 0; i < 4; ++i) {
    const unsigned row = threadIdx.x / 32 + 8 * i;
    tile[row][lane] = in[first + 32 * row + lane];
  }
  __syncthreads();
  for (unsigned i = 0; i < 4; ++i) {
    const unsigned row = threadIdx.x / 32 + 8 * i;
    const float value = tile[lane][row];  // fault: bank_conflicts
    out[first + 32 * row + lane] = value;
  }
}

// grid: n / 2048
extern "C" __global__ void stage_by_thread(const float* in, float* out, int /*n*/) {
  __shared__ float stage[256][32];
  const unsigned first = blockIdx.x * 2048 + threadIdx.x;
  float values[8];
  for (unsigned i = 0; i < 8; ++i) values[i] = in[first + 256 * i];
  for (unsigned i = 0; i < 8; ++i) stage[threadIdx.x][4 * i] = values[i];  // fault: bank_conflicts
  __syncthreads();
  for (unsigned i = 0; i < 8; ++i)
    out[first + 256 * i] = stage[threadIdx.x / 8 + 32 * i][threadIdx.x % 8 * 4];
}

// grid: n / 256
extern "C" __global__ void private_table(const float* in, float* out, int n) {
  const float value = in[element()];
  float powers[48];
#pragma unroll 1
  for (int i = 0; i < 48; ++i) powers[i] = value + static_cast<float>(i);  // fault: spills
  out[element()] = powers[n % 48];
}

// grid: n / 256
extern "C" __global__ void serial_scan(const float* in, float* out, int /*n*/) {
  __shared__ float sums[256];
  sums[threadIdx.x] = in[element()];
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int i = 1; i < 256; ++i) sums[i] += sums[i - 1];  // fault: divergence
  }
  __syncthreads();
  out[element()] = sums[threadIdx.x];
}

// grid: n / 256
extern "C" __global__ void sum_by_atomics(const float* in, float* out, int /*n*/) {
  const float value = in[element()];
  const float square = value * value;
  atomicAdd(out + threadIdx.x % 64, square);  // fault: atomics
}

// grid: n / 256
extern "C" __global__ void block_sum_by_atomics(const float* in, float* out, int /*n*/) {
  __shared__ float sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();
  const float value = in[element()];
  atomicAdd(&sum, value);  // fault: atomics
  __syncthreads();
  out[element()] = value - sum / 256;
}

// grid: n / 256
extern "C" __global__ void gelu_in_double(const float* in, float* out, int /*n*/) {
  const float x = in[element()];
  const double inner = 0.7978845608 * (x + 0.044715 * pow(x, 3.1));  // fault: arithmetic
  out[element()] = 0.5F * x * (1 + static_cast<float>(inner));
}

// grid: n / 256
extern "C" __global__ void chase(const float* in, float* out, int n) {
  unsigned at = element();
  for (int hop = 0; hop < 8; ++hop)
    at = (at + 4096 * (in[at] < 2 ? 77 : 78)) & (n - 1);  // fault: global_memory
  out[element()] = static_cast<float>(at);
}
