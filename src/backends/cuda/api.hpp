// Checked calls into the CUDA runtime and driver, and owners for their handles.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <memory>

// A driver function, looked up once. Linking libcuda would keep gpubench from starting on a
// machine without a driver.
#define GPUBENCH_DRIVER(name)                                                        \
  ([] {                                                                              \
    static auto* const function =                                                    \
        reinterpret_cast<decltype(&(name))>(gpubench::cuda::driver_function(#name)); \
    return function;                                                                 \
  }())

namespace gpubench::cuda {

void* driver_function(const char* name);  // throws EnvironmentError if the driver lacks it

// Throw CaseError: `skipped` if the device merely refused, `crashed` otherwise.
void check(cudaError_t result);
void check(CUresult result);

CUcontext current_context();
int current_ordinal();
int threads_per_sm();  // of the current device

using Event = std::shared_ptr<CUevent_st>;
using OwnedStream = std::shared_ptr<CUstream_st>;
Event make_event(unsigned flags = cudaEventDefault);
OwnedStream make_stream();  // does not wait for the default stream

}  // namespace gpubench::cuda
