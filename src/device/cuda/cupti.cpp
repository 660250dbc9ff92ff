#include "device/cuda/cupti.hpp"

#include "support/error.hpp"

#if __has_include(<cupti_range_profiler.h>)
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>
#include <fmt/format.h>

#include "compile/cuda/toolkit.hpp"
#include "device/cuda/api.hpp"
#include "support/profiler.hpp"

// Each CUPTI function takes one struct, which opens with its own size.
#define CUPTI_CALL(function, Params, ...)    \
  call(GPUBENCH_FUNCTION(cupti(), function), \
       Params{.structSize = Params##_STRUCT_SIZE __VA_OPT__(, ) __VA_ARGS__})

namespace gpubench::cuda {
namespace {

using Image = std::vector<std::uint8_t>;

const Library& cupti() {
  static const Library library(toolkit_library("cupti"));
  if (library) return library;
  throw EnvironmentError(fmt::format(
      "cannot load CUPTI: {}\n  install the toolkit's cuda-cupti package", library.error()));
}

template <class Params>
Params call(CUptiResult (*function)(Params*), Params params) {
  const CUptiResult result = function(&params);
  if (result == CUPTI_SUCCESS) return params;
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

// Which metrics to read, and how to program the chip for them. Slow to make, and the same for
// every case.
struct Configuration {
  Configuration() {
    CUPTI_CALL(cuptiProfilerInitialize, CUpti_Profiler_Initialize_Params);
    check(GPUBENCH_DRIVER(cuCtxGetCurrent)(&context));
    int ordinal = 0;
    check(cudaGetDevice(&ordinal));
    const char* chip = CUPTI_CALL(cuptiDeviceGetChipName, CUpti_Device_GetChipName_Params,
                                  .deviceIndex = static_cast<std::size_t>(ordinal))
                           .pChipName;
    host = CUPTI_CALL(cuptiProfilerHostInitialize, CUpti_Profiler_Host_Initialize_Params,
                      .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER, .pChipName = chip)
               .pHostObject;

    const auto base =
        CUPTI_CALL(cuptiProfilerHostGetBaseMetrics, CUpti_Profiler_Host_GetBaseMetrics_Params,
                   .pHostObject = host, .metricType = CUPTI_METRIC_TYPE_COUNTER);
    metrics = choose_metrics({base.ppMetricNames, base.ppMetricNames + base.numMetrics});
    for (const std::string& metric : metrics) names.push_back(metric.c_str());
    // All in one call: added one at a time, the add and multiply counts come back equal to the FMA
    // count.
    CUPTI_CALL(cuptiProfilerHostConfigAddMetrics, CUpti_Profiler_Host_ConfigAddMetrics_Params,
               .pHostObject = host, .ppMetricNames = names.data(), .numMetrics = names.size());
    image.resize(CUPTI_CALL(cuptiProfilerHostGetConfigImageSize,
                            CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = host)
                     .configImageSize);
    CUPTI_CALL(cuptiProfilerHostGetConfigImage, CUpti_Profiler_Host_GetConfigImage_Params,
               .pHostObject = host, .configImageSize = image.size(), .pConfigImage = image.data());
  }

  CUcontext context = nullptr;
  CUpti_Profiler_Host_Object* host = nullptr;
  std::vector<std::string> metrics;
  std::vector<const char*> names;
  Image image;
};

// The profiler is on only while this lives, so that the next case is timed without it.
using Session = std::shared_ptr<CUpti_RangeProfiler_Object>;

Session begin_session(CUcontext context) {
  return {CUPTI_CALL(cuptiRangeProfilerEnable, CUpti_RangeProfiler_Enable_Params, .ctx = context)
              .pRangeProfilerObject,
          [disable = GPUBENCH_FUNCTION(cupti(), cuptiRangeProfilerDisable)](
              CUpti_RangeProfiler_Object* profiler) {
            CUpti_RangeProfiler_Disable_Params params{
                CUpti_RangeProfiler_Disable_Params_STRUCT_SIZE, nullptr, profiler};
            disable(&params);
          }};
}

void configure(CUpti_RangeProfiler_Object* profiler, Configuration& wanted, Image& data) {
  data.resize(CUPTI_CALL(cuptiRangeProfilerGetCounterDataSize,
                         CUpti_RangeProfiler_GetCounterDataSize_Params,
                         .pRangeProfilerObject = profiler, .pMetricNames = wanted.names.data(),
                         .numMetrics = wanted.names.size(), .maxNumOfRanges = 1,
                         .maxNumRangeTreeNodes = 1)
                  .counterDataSize);
  CUPTI_CALL(cuptiRangeProfilerCounterDataImageInitialize,
             CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
             .pRangeProfilerObject = profiler, .counterDataSize = data.size(),
             .pCounterData = data.data());
  CUPTI_CALL(cuptiRangeProfilerSetConfig, CUpti_RangeProfiler_SetConfig_Params,
             .pRangeProfilerObject = profiler, .configSize = wanted.image.size(),
             .pConfig = wanted.image.data(), .counterDataImageSize = data.size(),
             .pCounterDataImage = data.data(), .range = CUPTI_UserRange,
             .replayMode = CUPTI_UserReplay, .maxRangesPerPass = 1, .numNestingLevels = 1,
             .minNestingLevel = 1, .passIndex = 0, .targetNestingLevel = 1);
}

}  // namespace

MetricValues count_metrics(const std::function<void()>& set_stage,
                           const std::function<void()>& run) {
  static Configuration wanted;
  Image data;
  const Session session = begin_session(wanted.context);
  CUpti_RangeProfiler_Object* profiler = session.get();
  configure(profiler, wanted, data);
  for (bool finished = false; !finished;) {
    set_stage();
    CUPTI_CALL(cuptiRangeProfilerStart, CUpti_RangeProfiler_Start_Params,
               .pRangeProfilerObject = profiler);
    CUPTI_CALL(cuptiRangeProfilerPushRange, CUpti_RangeProfiler_PushRange_Params,
               .pRangeProfilerObject = profiler, .pRangeName = "case");
    run();
    CUPTI_CALL(cuptiRangeProfilerPopRange, CUpti_RangeProfiler_PopRange_Params,
               .pRangeProfilerObject = profiler);
    finished = CUPTI_CALL(cuptiRangeProfilerStop, CUpti_RangeProfiler_Stop_Params,
                          .pRangeProfilerObject = profiler)
                   .isAllPassSubmitted != 0;
  }
  CUPTI_CALL(cuptiRangeProfilerDecodeData, CUpti_RangeProfiler_DecodeData_Params,
             .pRangeProfilerObject = profiler);

  std::vector<double> numbers(wanted.names.size());
  CUPTI_CALL(cuptiProfilerHostEvaluateToGpuValues, CUpti_Profiler_Host_EvaluateToGpuValues_Params,
             .pHostObject = wanted.host, .pCounterDataImage = data.data(),
             .counterDataImageSize = data.size(), .rangeIndex = 0,
             .ppMetricNames = wanted.names.data(), .numMetrics = wanted.names.size(),
             .pMetricValues = numbers.data());
  MetricValues values;
  for (std::size_t i = 0; i < numbers.size(); ++i) values[wanted.metrics[i]] = numbers[i];
  return values;
}

}  // namespace gpubench::cuda

#else

gpubench::cuda::MetricValues gpubench::cuda::count_metrics(
    const std::function<void()>& /*set_stage*/, const std::function<void()>& /*run*/) {
  throw EnvironmentError(
      "this gpubench was built without CUPTI's range profiler\n"
      "  install CUDA 12.6 or later with its cuda-cupti-dev package, and build again");
}

#endif
