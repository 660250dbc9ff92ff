// A kernel of known length, left on the stream that gpubench gives, or on one that it knows
// nothing of.
#include <gpubench/variant.hpp>

__global__ void spin(long long cycles) {
  const long long end = clock64() + cycles;
  while (clock64() < end) {
  }
}

gpubench::Work prepare(const gpubench::Case& c) {
  cudaStream_t other = nullptr;  // the default stream, unless it is made here
  if (c.text("stream") == "own") cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  return [other, use_given = c.text("stream") == "given", cycles = c.integer("cycles")](
             cudaStream_t given) { spin<<<1, 1, 0, use_given ? given : other>>>(cycles); };
}
GPUBENCH_CUDA_VARIANT(prepare)
