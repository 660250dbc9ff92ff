#include "backends/cuda/range_profiler.hpp"

#include "backends/cuda/cupti.hpp"

#ifdef GPUBENCH_WITH_CUPTI
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>

#include <cmath>
#include <utility>

#include "backends/cuda/api.hpp"
#include "backends/cuda/pc_sampling.hpp"
#include "support/error.hpp"

namespace gpubench::cuda {
namespace {

using Image = std::vector<std::uint8_t>;

CUpti_Profiler_Host_Object* open_host(const char* chip) {
  return CUPTI_CALL(cuptiProfilerHostInitialize, CUpti_Profiler_Host_Initialize_Params,
                    .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER, .pChipName = chip)
      .pHostObject;
}

// A list of metrics, and how to program the chip for it.
class Configuration {
 public:
  Configuration(const char* chip, std::vector<std::string> metrics)
      : host_(open_host(chip)), metrics_(std::move(metrics)) {
    for (const std::string& metric : metrics_) names_.push_back(metric.c_str());
    // All in one call: added one at a time, the add and multiply counts come back equal to the FMA
    // count.
    CUPTI_CALL(cuptiProfilerHostConfigAddMetrics, CUpti_Profiler_Host_ConfigAddMetrics_Params,
               .pHostObject = host_, .ppMetricNames = names_.data(), .numMetrics = names_.size());
    image_.resize(CUPTI_CALL(cuptiProfilerHostGetConfigImageSize,
                             CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = host_)
                      .configImageSize);
    CUPTI_CALL(cuptiProfilerHostGetConfigImage, CUpti_Profiler_Host_GetConfigImage_Params,
               .pHostObject = host_, .configImageSize = image_.size(),
               .pConfigImage = image_.data());
  }

  const std::vector<std::string>& metrics() const { return metrics_; }

  void apply(CUpti_RangeProfiler_Object* profiler) {
    data_.clear();
    data_.resize(CUPTI_CALL(cuptiRangeProfilerGetCounterDataSize,
                            CUpti_RangeProfiler_GetCounterDataSize_Params,
                            .pRangeProfilerObject = profiler, .pMetricNames = names_.data(),
                            .numMetrics = names_.size(), .maxNumOfRanges = 1,
                            .maxNumRangeTreeNodes = 1)
                     .counterDataSize);
    CUPTI_CALL(cuptiRangeProfilerCounterDataImageInitialize,
               CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
               .pRangeProfilerObject = profiler, .counterDataSize = data_.size(),
               .pCounterData = data_.data());
    CUPTI_CALL(cuptiRangeProfilerSetConfig, CUpti_RangeProfiler_SetConfig_Params,
               .pRangeProfilerObject = profiler, .configSize = image_.size(),
               .pConfig = image_.data(), .counterDataImageSize = data_.size(),
               .pCounterDataImage = data_.data(), .range = CUPTI_UserRange,
               .replayMode = CUPTI_UserReplay, .maxRangesPerPass = 1, .numNestingLevels = 1,
               .minNestingLevel = 1, .passIndex = 0, .targetNestingLevel = 1);
  }

  MetricValues evaluate() {
    std::vector<double> numbers(names_.size());
    CUPTI_CALL(cuptiProfilerHostEvaluateToGpuValues, CUpti_Profiler_Host_EvaluateToGpuValues_Params,
               .pHostObject = host_, .pCounterDataImage = data_.data(),
               .counterDataImageSize = data_.size(), .rangeIndex = 0,
               .ppMetricNames = names_.data(), .numMetrics = names_.size(),
               .pMetricValues = numbers.data());
    MetricValues values;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (!std::isfinite(numbers[i]))
        throw EnvironmentError("CUPTI gave no value for " + metrics_[i] +
                               "\n  try `gpubench profile`");
      values[metrics_[i]] = numbers[i];
    }
    return values;
  }

 private:
  CUpti_Profiler_Host_Object* host_;
  std::vector<std::string> metrics_;
  std::vector<const char*> names_;
  Image image_;
  Image data_;
};

// Stays enabled between cases: enabling costs 0.15 s, and between passes it changes no
// time.
class Profiler {
 public:
  Profiler() {
    const auto base =
        CUPTI_CALL(cuptiProfilerHostGetBaseMetrics, CUpti_Profiler_Host_GetBaseMetrics_Params,
                   .pHostObject = open_host(chip_name()), .metricType = CUPTI_METRIC_TYPE_COUNTER);
    available_ = {base.ppMetricNames, base.ppMetricNames + base.numMetrics};
  }

  const std::set<std::string>& available() const { return available_; }

  MetricValues count(const std::vector<std::string>& metrics,
                     const std::function<void()>& set_stage, const std::function<void()>& run) {
    if (!configuration_ || configuration_->metrics() != metrics) start_anew(metrics);
    configuration_->apply(profiler_);
    for (bool finished = false; !finished;) {
      set_stage();
      CUPTI_CALL(cuptiRangeProfilerStart, CUpti_RangeProfiler_Start_Params,
                 .pRangeProfilerObject = profiler_);
      CUPTI_CALL(cuptiRangeProfilerPushRange, CUpti_RangeProfiler_PushRange_Params,
                 .pRangeProfilerObject = profiler_, .pRangeName = "case");
      run();
      CUPTI_CALL(cuptiRangeProfilerPopRange, CUpti_RangeProfiler_PopRange_Params,
                 .pRangeProfilerObject = profiler_);
      finished = CUPTI_CALL(cuptiRangeProfilerStop, CUpti_RangeProfiler_Stop_Params,
                            .pRangeProfilerObject = profiler_)
                     .isAllPassSubmitted != 0;
    }
    CUPTI_CALL(cuptiRangeProfilerDecodeData, CUpti_RangeProfiler_DecodeData_Params,
               .pRangeProfilerObject = profiler_);
    return configuration_->evaluate();
  }

  void disable() {
    if (profiler_ != nullptr) {
      CUPTI_CALL(cuptiRangeProfilerDisable, CUpti_RangeProfiler_Disable_Params,
                 .pRangeProfilerObject = std::exchange(profiler_, nullptr));
    }
    configuration_.reset();
  }

 private:
  // Given other metrics while it is enabled, the profiler reads them as NaN.
  void start_anew(const std::vector<std::string>& metrics) {
    disable();
    profiler_ = CUPTI_CALL(cuptiRangeProfilerEnable, CUpti_RangeProfiler_Enable_Params,
                           .ctx = current_context())
                    .pRangeProfilerObject;
    configuration_.emplace(chip_name(), metrics);
  }

  std::set<std::string> available_;
  CUpti_RangeProfiler_Object* profiler_ = nullptr;
  std::optional<Configuration> configuration_;
};

std::optional<Profiler> profiler;

}  // namespace

void release_counters() {
  if (profiler) profiler->disable();
}

Counters read_counters(const std::function<void()>& set_stage, const std::function<void()>& run) {
  static bool with_tensor = false;
  release_sampler();
  Profiler& reader = profiler ? *profiler : profiler.emplace();
  const auto count = [&](const std::vector<std::string>& metrics) {
    return reader.count(metrics, set_stage, run);
  };
  return count_all(reader.available(), count, threads_per_sm() / 32, with_tensor);
}

}  // namespace gpubench::cuda

#else

gpubench::Counters gpubench::cuda::read_counters(const std::function<void()>& /*set_stage*/,
                                                 const std::function<void()>& /*run*/) {
  fail_for_lack_of_cupti();
}

#endif
