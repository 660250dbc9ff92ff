// y = 2 * x, done right and in each of the ways that gpubench must catch.

enum class Fault : unsigned char {
  none,
  unwritten,
  wrong,
  nan,
  past_end,
  input,
  needs_zeros,
  once,
  illegal,
  slow
};

__device__ int blocks_run;

template <Fault FAULT>
__global__ void scale(float* x, float* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const bool is_culprit = i == 77;
  if (i >= n || (FAULT == Fault::unwritten && is_culprit)) return;
  if (FAULT == Fault::once && is_culprit && atomicAdd(&blocks_run, 1) > 0) return;
  y[i] = 2 * x[i] + (FAULT == Fault::needs_zeros ? y[i] : 0);
  if (!is_culprit) return;
  if (FAULT == Fault::wrong) y[i] += 1;
  if (FAULT == Fault::nan) y[i] = nanf("");
  if (FAULT == Fault::past_end) y[n] = 5;
  if (FAULT == Fault::input) x[i] = 5;
  if (FAULT == Fault::illegal) y[1LL << 40] = 5;
  if (FAULT == Fault::slow) {
    const long long end = clock64() + 10'000'000'000;  // some seconds
    while (clock64() < end) {
    }
  }
}
