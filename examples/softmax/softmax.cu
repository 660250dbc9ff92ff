// A file as it might lie in any repository: host headers, a template, and a main of its own.
#include <cmath>
#include <cstdio>

// One thread for each row. Slow, and easy to trust.
__global__ void softmax_plain(const float* x, float* y, int rows, int columns) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  x += static_cast<size_t>(row) * columns;
  y += static_cast<size_t>(row) * columns;
  double sum = 0;
  for (int i = 0; i < columns; ++i) sum += exp(static_cast<double>(x[i]));
  for (int i = 0; i < columns; ++i) y[i] = static_cast<float>(exp(static_cast<double>(x[i])) / sum);
}

// One block for each row.
template <int THREADS>
__global__ void softmax_block(const float* x, float* y, int rows, int columns) {
  __shared__ float sums[THREADS];
  if (static_cast<int>(blockIdx.x) >= rows) return;
  x += static_cast<size_t>(blockIdx.x) * columns;
  y += static_cast<size_t>(blockIdx.x) * columns;
  float sum = 0;
  for (int i = threadIdx.x; i < columns; i += THREADS) sum += expf(x[i]);
  sums[threadIdx.x] = sum;
  for (unsigned half = THREADS / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  __syncthreads();
  for (int i = threadIdx.x; i < columns; i += THREADS) y[i] = expf(x[i]) / sums[0];
}

int main() { std::puts("gpubench never calls this"); }
