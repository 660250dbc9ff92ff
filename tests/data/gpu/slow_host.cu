// A kernel of known length, after `host_us` of the host's time and before the call that `then`
// names.
#include <chrono>
#include <gpubench/variant.hpp>

__global__ void spin(long long cycles) {
  const long long end = clock64() + cycles;
  while (clock64() < end) {
  }
}

gpubench::Work prepare(const gpubench::Case& c) {
  return [then = c.text("then"), delay = std::chrono::microseconds(c.integer("host_us")),
          cycles = c.integer("cycles")](cudaStream_t stream) {
    const auto end = std::chrono::steady_clock::now() + delay;
    while (std::chrono::steady_clock::now() < end) {
    }
    spin<<<1, 1, 0, stream>>>(cycles);
    if (then == "wait_for_stream") cudaStreamSynchronize(stream);
    if (then == "wait_for_device") cudaDeviceSynchronize();
  };
}
GPUBENCH_CUDA_VARIANT(prepare)
