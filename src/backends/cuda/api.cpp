#include "backends/cuda/api.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {

void* driver_function(const char* name) {
  void* function = nullptr;
#if CUDART_VERSION >= 12050
  int driver_version = 0;
  cudaDriverGetVersion(&driver_version);
  cudaGetDriverEntryPointByVersion(name, &function, std::min(driver_version, CUDART_VERSION),
                                   cudaEnableDefault);
#else
  cudaGetDriverEntryPoint(name, &function, cudaEnableDefault);
#endif
  if (function == nullptr)
    throw EnvironmentError(fmt::format("the NVIDIA driver lacks {}; upgrade it", name));
  return function;
}

void check(cudaError_t result) {
  if (result == cudaSuccess) return;
  constexpr std::array refusals = {cudaErrorInvalidConfiguration,
                                   cudaErrorLaunchOutOfResources,
                                   cudaErrorMemoryAllocation,
                                   cudaErrorNoKernelImageForDevice,
                                   cudaErrorCooperativeLaunchTooLarge,
                                   cudaErrorInvalidClusterSize,
                                   cudaErrorNotSupported};
  throw CaseError(contains(refusals, result) ? Status::skipped : Status::crashed,
                  fmt::format("{} ({})", cudaGetErrorString(result), cudaGetErrorName(result)));
}

// The runtime numbers its errors as the driver does.
void check(CUresult result) { check(static_cast<cudaError_t>(result)); }

CUcontext current_context() {
  CUcontext context = nullptr;
  check(GPUBENCH_DRIVER(cuCtxGetCurrent)(&context));
  return context;
}

int current_ordinal() {
  int ordinal = 0;
  check(cudaGetDevice(&ordinal));
  return ordinal;
}

int threads_per_sm() {
  int threads = 0;
  check(
      cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, current_ordinal()));
  return threads;
}

Event make_event(unsigned flags) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, flags));
  return {event, cudaEventDestroy};
}

OwnedStream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

}  // namespace gpubench::cuda
