// Plain kernels that last from under a microsecond to two milliseconds. peers.py has every tool
// time this same file.

extern "C" __global__ void saxpy(const float* x, const float* y, float* z, long n) {
  const long i = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) z[i] = 2 * x[i] + y[i];
}

// The reference for saxpy.
extern "C" __global__ void saxpy_in_double(const float* x, const float* y, float* z, long n) {
  const long i = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) z[i] = static_cast<float>(2.0 * x[i] + y[i]);
}

constexpr int side = 32;

// Blocks of 32 x 8; n is a multiple of 32.
extern "C" __global__ void transpose(const float* in, float* out, long n) {
  __shared__ float staged[side][side + 1];
  const int left = blockIdx.x * side;
  const int top = blockIdx.y * side;
  const int x = threadIdx.x;
  for (int step = 0; step < side; step += 8) {
    const int y = threadIdx.y + step;
    staged[y][x] = in[(top + y) * n + (left + x)];
  }
  __syncthreads();
  for (int step = 0; step < side; step += 8) {
    const int y = threadIdx.y + step;
    out[(left + y) * n + (top + x)] = staged[x][y];
  }
}

// Blocks of 32 x 32; n is a multiple of 32.
extern "C" __global__ void matmul(const float* a, const float* b, float* c, long n) {
  __shared__ float from_a[side][side];
  __shared__ float from_b[side][side];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const int i = blockIdx.y * side + y;
  const int j = blockIdx.x * side + x;
  float total = 0;
  for (int depth = 0; depth < n; depth += side) {
    from_a[y][x] = a[i * n + depth + x];
    from_b[y][x] = b[(depth + y) * n + j];
    __syncthreads();
    for (int step = 0; step < side; ++step) total += from_a[y][step] * from_b[step][x];
    __syncthreads();
  }
  c[i * n + j] = total;
}

// Its length is known by construction: `cycles` of the SM's clock.
extern "C" __global__ void spin(long cycles) {
  const long end = clock64() + cycles;
  while (clock64() < end) {
  }
}

// The same by the GPU's nanosecond timer, whose rate does not depend on the SM's clock.
extern "C" __global__ void spin_ns(long nanoseconds) {
  const auto now = [] {
    long time = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
  };
  const long end = now() + nanoseconds;
  while (now() < end) {
  }
}
