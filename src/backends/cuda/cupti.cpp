#include "backends/cuda/cupti.hpp"

#include "support/error.hpp"

namespace gpubench::cuda {
namespace {
bool is_in_use = false;
}  // namespace

bool cupti_is_in_use() { return is_in_use; }
}  // namespace gpubench::cuda

#ifdef GPUBENCH_WITH_CUPTI
#include <cupti_profiler_target.h>
#include <cupti_target.h>
#include <fmt/format.h>

#include "backends/cuda/api.hpp"
#include "backends/cuda/toolkit.hpp"
#include "backends/cuda/tools.hpp"

namespace gpubench::cuda {

const Library& cupti() {
  static const Library library = open_with_companion("cupti", "nvperf_host");
  is_in_use = true;
  if (library) return library;
  throw EnvironmentError(fmt::format(
      "cannot load CUPTI: {}\n  install the toolkit's cuda-cupti package", library.error()));
}

void check(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return;
  if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES ||
      result == CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES) {
    throw EnvironmentError(std::string(counters_forbidden));
  }
  const char* name = "an unknown error";
  GPUBENCH_FUNCTION(cupti(), cuptiGetResultString)(result, &name);
  throw EnvironmentError(
      fmt::format("CUPTI says {}\n  only one program can read counters at a time: stop ncu, nsys "
                  "or DCGM; some virtual and partitioned GPUs have none",
                  name));
}

const char* chip_name() {
  static const char* const name = [] {
    CUPTI_CALL(cuptiProfilerInitialize, CUpti_Profiler_Initialize_Params);
    return CUPTI_CALL(cuptiDeviceGetChipName, CUpti_Device_GetChipName_Params,
                      .deviceIndex = static_cast<std::size_t>(current_ordinal()))
        .pChipName;
  }();
  return name;
}

}  // namespace gpubench::cuda

#else

void gpubench::cuda::fail_for_lack_of_cupti() {
  throw EnvironmentError(
      "this gpubench was built without CUPTI's range profiler\n"
      "  install CUDA 12.6 or later with its cuda-cupti-dev package, and build again");
}

#endif
