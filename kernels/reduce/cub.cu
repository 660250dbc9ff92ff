// CUB is a library of templates, so this host variant is compiled by nvcc, as a user's would be.
#define NVTX_DISABLE  // its ranges only repeat gpubench's, and take a second to compile
#include <cub/device/device_reduce.cuh>
#include <cub/version.cuh>
#include <gpubench/variant.hpp>
#include <memory>

namespace {

gpubench::Work prepare(const gpubench::Case& c) {
  const auto reduce = [x = c.buffer<const float>("x"), sum = c.buffer<float>("sum"),
                       n = c.integer("n")](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    const cudaError_t error = cub::DeviceReduce::Sum(scratch, bytes, x, sum, n, stream);
    if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
  };
  std::size_t bytes = 0;
  reduce(nullptr, bytes, nullptr);  // only asks how much scratch it needs
  void* address = nullptr;
  if (cudaMalloc(&address, bytes) != cudaSuccess) gpubench::skip("not enough memory for CUB");
  c.note("cub", std::to_string(CUB_MAJOR_VERSION) + '.' + std::to_string(CUB_MINOR_VERSION));
  return [=, scratch = std::shared_ptr<void>(address, cudaFree)](cudaStream_t stream) mutable {
    reduce(scratch.get(), bytes, stream);
  };
}

}  // namespace

GPUBENCH_CUDA_VARIANT(prepare)
