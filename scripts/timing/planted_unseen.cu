// Ten more for lines.py, marked as in planted.cu. The ranking was not fitted to these.

namespace {
__device__ int element() { return static_cast<int>(blockIdx.x * 256 + threadIdx.x); }
}  // namespace

// grid: n / 256 / 32
extern "C" __global__ void row_for_each_thread(const float* in, float* out, int n) {
  const int row = element();
  float largest = -1;
  for (int column = 0; column < 32; ++column) {
    const float value = in[32 * row + column];  // fault: uncoalesced
    largest = fmaxf(largest, value);
    out[column * (n / 32) + row] = largest;
  }
}

// grid: n / 256
extern "C" __global__ void planes_to_channels(const float* in, float* out, int n) {
  const int plane = element() / (n / 16);
  const int pixel = element() % (n / 16);
  const float value = fmaxf(in[element()], 0);
  out[16 * pixel + plane] = value;  // fault: uncoalesced
}

// grid: n / 1024
extern "C" __global__ void strided_window(const float* in, float* out, int /*n*/) {
  __shared__ float samples[1024];
  const unsigned first = blockIdx.x * 1024 + threadIdx.x;
  for (unsigned i = 0; i < 1024; i += 256) samples[i + threadIdx.x] = in[first + i];
  __syncthreads();
  for (unsigned i = 0; i < 1024; i += 256) {
    float sum = 0;
    for (unsigned tap = 0; tap < 4; ++tap)
      sum += samples[(16 * threadIdx.x + tap + i / 64) % 1024];  // fault: bank_conflicts
    out[first + i] = sum;
  }
}

// grid: n / 1024
extern "C" __global__ void bit_reversal(const float* in, float* out, int /*n*/) {
  __shared__ float stage[1024];
  const unsigned first = blockIdx.x * 1024;
  float values[4];
  for (unsigned i = 0; i < 4; ++i) values[i] = in[first + 256 * i + threadIdx.x];
  for (unsigned i = 0; i < 4; ++i) {
    const unsigned reversed = __brev(256 * i + threadIdx.x) >> 22;
    stage[reversed] = values[i];  // fault: bank_conflicts
  }
  __syncthreads();
  for (unsigned i = threadIdx.x; i < 1024; i += 256) out[first + i] = stage[i];
}

// grid: n / 256
extern "C" __global__ void ring_buffer(const float* in, float* out, int n) {
  float value = in[element()];
  float ring[64];
  for (int step = 0; step < n >> 17; ++step) {
    value = 0.5F * value + 1;
    ring[(step * 5 + n) % 64] = value;  // fault: spills
  }
  out[element()] = ring[n % 64];
}

// grid: n / 256
extern "C" __global__ void one_lane_iterates(const float* in, float* out, int /*n*/) {
  const float value = in[element()];
  float root = 1;
  if (threadIdx.x % 32 == 7) {
    for (int step = 0; step < 100; ++step)
      root = root * (1.5F - 0.25F * root * root * (2 + value));  // fault: divergence
  }
  out[element()] = value * __shfl_sync(~0U, root, 7);
}

// grid: n / 256
extern "C" __global__ void histogram(const float* in, float* out, int /*n*/) {
  const float value = in[element()];
  const int bin = static_cast<int>(127 * value) + 128;
  atomicAdd(out + bin, 1.0F);  // fault: atomics
}

// grid: n / 256
extern "C" __global__ void sums_by_sign(const float* in, float* out, int /*n*/) {
  __shared__ float sums[8];
  if (threadIdx.x < 8) sums[threadIdx.x] = 0;
  const float value = in[element()];
  const unsigned group = threadIdx.x % 4 * 2 + (value < 0 ? 1 : 0);
  __syncthreads();
  atomicAdd(sums + group, value);  // fault: atomics
  __syncthreads();
  out[element()] = value / sums[group];
}

// grid: n / 256
extern "C" __global__ void hashed_mask(const float* in, float* out, int n) {
  unsigned long long state = element();
  const unsigned long long prime = 0x1fffffffffffULL + n;
  for (int round = 0; round < 4; ++round)
    state = (state * 0x9e3779b97f4a7c15ULL + 1) % prime;  // fault: arithmetic
  out[element()] = state % 2 == 0 ? in[element()] : 0;
}

// grid: n / 256
extern "C" __global__ void log_gamma(const float* in, float* out, int /*n*/) {
  const float x = in[element()];
  const double shifted = 30 + x;
  const double result = lgamma(shifted);  // fault: arithmetic
  out[element()] = static_cast<float>(result) - x;
}
