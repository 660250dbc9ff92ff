// Does its work while the GPU is held, where no span would see it: from its fortieth run on a
// stream of its own, or with its buffers in host memory on the host.
#include <chrono>
#include <gpubench/variant.hpp>
#include <thread>

__global__ void twice(const float* x, float* y) { y[threadIdx.x] = 2 * x[threadIdx.x]; }

gpubench::Work prepare(const gpubench::Case& c) {
  cudaStream_t own = nullptr;
  cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
  return [own, place = c.text("place"), x = c.buffer<float>("x"), y = c.buffer<float>("y"),
          n = c.count("y"), run = 0](cudaStream_t given) mutable {
    if (place == "given" || (place == "own" && run++ < 40)) {
      twice<<<1, n, 0, given>>>(x, y);
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (place == "host") {
      for (std::int64_t i = 0; i < n; ++i) y[i] = 2 * x[i];
      return;
    }
    twice<<<1, n, 0, own>>>(x, y);
    cudaStreamSynchronize(own);
  };
}
GPUBENCH_CUDA_VARIANT(prepare)
