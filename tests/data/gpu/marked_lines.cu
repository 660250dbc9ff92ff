// Dependent reads, which are much faster from L2, with their lines marked as `mark` says.
#include <gpubench/variant.hpp>

constexpr unsigned threads = 1 << 14;
constexpr unsigned sector_words = 8;

template <bool EVICT_LAST>
__device__ unsigned read(const unsigned* word) {
#if __CUDA_ARCH__ >= 800
  if (EVICT_LAST) asm volatile("prefetch.global.L2::evict_last [%0];" : : "l"(word));
#endif
  return *word;
}

template <bool EVICT_LAST>
__global__ void chase(const unsigned* table, unsigned* sums, unsigned n) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned sum = 0;
  for (unsigned i = thread * sector_words; i < n; i += threads * sector_words)
    sum += read<EVICT_LAST>(table + i + sum % 2);
  sums[thread] = sum;
}

gpubench::Work prepare(const gpubench::Case& c) {
  auto* table = c.buffer<unsigned>("table");
  const auto n = static_cast<unsigned>(c.count("table"));
  const std::string mark = c.text("mark");
  cudaStreamAttrValue window{};
  window.accessPolicyWindow = {table, n * sizeof *table, 1, cudaAccessPropertyPersisting,
                               cudaAccessPropertyStreaming};
  if (mark == "window") cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, n * sizeof *table);
  return [=, sums = c.buffer<unsigned>("sums")](cudaStream_t stream) {
    if (mark == "window")
      cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &window);
    (mark == "evict_last" ? chase<true> : chase<false>)<<<threads / 128, 128, 0, stream>>>(table,
                                                                                           sums, n);
  };
}
GPUBENCH_CUDA_VARIANT(prepare)
