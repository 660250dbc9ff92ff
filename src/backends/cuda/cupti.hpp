// Checked calls into CUPTI, which is opened when it is first needed. They throw EnvironmentError,
// with the remedy.
#pragma once

#include <string>

#include "support/library.hpp"

namespace gpubench::cuda {

// From its first use on, CUPTI holds pointers into every module that it has seen.
bool cupti_is_in_use();

}  // namespace gpubench::cuda

#if __has_include(<cupti_range_profiler.h>)
#define GPUBENCH_WITH_CUPTI

#include <cupti_result.h>

// Most of its functions take one struct, which opens with its own size.
#define CUPTI_CALL(function, Params, ...)    \
  call(GPUBENCH_FUNCTION(cupti(), function), \
       Params{.structSize = Params##_STRUCT_SIZE __VA_OPT__(, ) __VA_ARGS__})
// Those of PC sampling name that size otherwise.
#define CUPTI_PC_CALL(function, Params, ...) \
  call(GPUBENCH_FUNCTION(cupti(), function), \
       Params{.size = Params##Size __VA_OPT__(, ) __VA_ARGS__})

namespace gpubench::cuda {

const Library& cupti();
void check(CUptiResult result);

template <class Params>
Params call(CUptiResult (*function)(Params*), Params params) {
  check(function(&params));
  return params;
}

// That of the current device. The first call starts CUPTI's profiler.
const char* chip_name();

}  // namespace gpubench::cuda

#else

namespace gpubench::cuda {
[[noreturn]] void fail_for_lack_of_cupti();
}

#endif
