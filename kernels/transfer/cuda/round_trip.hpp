// What every transfer variant does: take x from the host to the GPU, negate it, bring it back as y.
#pragma once

#include <gpubench/variant.hpp>

#include "common/cuda/scratch.hpp"
#include "common/sizes.hpp"

namespace gpubench {

struct RoundTrip {
  explicit RoundTrip(const Case& c)
      : x(c.buffer<const float>("x")),
        y(c.buffer<float>("y")),
        n(c.integer("n")),
        bytes(n * std::int64_t{sizeof(float)}),
        kernel(c.kernel("negate")) {}

  void negate(Stream stream, void* data) const {
    constexpr std::int64_t threads = 256;
    kernel.launch({pieces(n, threads), threads}, stream, data, data, n);
  }

  void by_copies(Stream stream, const void* from, void* on_device, void* to) const {
    cuda::check(cudaMemcpyAsync(on_device, from, bytes, cudaMemcpyHostToDevice, stream));
    negate(stream, on_device);
    cuda::check(cudaMemcpyAsync(to, on_device, bytes, cudaMemcpyDeviceToHost, stream));
  }

  const float* x;
  float* y;
  std::int64_t n;
  std::int64_t bytes;
  Kernel kernel;
};

// The timed span starts when the stream reaches it, and the host runs ahead of the stream. So the
// host's own work counts only if it waits first.
inline void wait_for(Stream stream) { cuda::check(cudaStreamSynchronize(stream)); }

inline cudaMemLocation this_gpu() {
  cudaMemLocation location{.type = cudaMemLocationTypeDevice};
  cuda::check(cudaGetDevice(&location.id));
  return location;
}

inline void require_attribute(cudaDeviceAttr attribute, const char* reason_to_skip) {
  int value = 0;
  cuda::check(cudaDeviceGetAttribute(&value, attribute, this_gpu().id));
  if (value == 0) skip(reason_to_skip);
}

}  // namespace gpubench
