#include "backends/cuda/sass_metrics.hpp"

#include "backends/cuda/cupti.hpp"

#ifdef GPUBENCH_WITH_CUPTI
#include <cupti_sass_metrics.h>

#include <vector>

#include "backends/cuda/api.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {
namespace {

// Returns the names by id.
std::map<std::uint64_t, std::string> configure(std::span<const std::string_view> metrics) {
  std::vector<CUpti_SassMetrics_MetricDetails> available(
      CUPTI_CALL(cuptiSassMetricsGetNumOfMetrics, CUpti_SassMetrics_GetNumOfMetrics_Params,
                 .pChipName = chip_name())
          .numOfMetrics);
  CUPTI_CALL(cuptiSassMetricsGetMetrics, CUpti_SassMetrics_GetMetrics_Params,
             .pChipName = chip_name(), .numOfMetrics = available.size(),
             .pMetricsList = available.data());
  std::map<std::uint64_t, std::string> names;
  std::vector<CUpti_SassMetrics_Config> chosen;
  for (const CUpti_SassMetrics_MetricDetails& metric : available) {
    const std::string name =
        std::string(metric.pMetricName).erase(0, std::string_view("smsp__sass_").size());
    if (!contains(metrics, name)) continue;
    names[metric.metricId] = name;
    chosen.push_back({metric.metricId, CUPTI_SASS_METRICS_OUTPUT_GRANULARITY_GPU});
  }
  CUPTI_CALL(cuptiSassMetricsSetConfig, CUpti_SassMetricsSetConfig_Params,
             .numOfMetricConfig = chosen.size(), .pConfigs = chosen.data(),
             .deviceIndex = static_cast<std::uint32_t>(current_ordinal()));
  return names;
}

InstructionProfile collect(const std::map<std::uint64_t, std::string>& names) {
  const auto sizes =
      CUPTI_CALL(cuptiSassMetricsGetDataProperties, CUpti_SassMetricsGetDataProperties_Params,
                 .ctx = current_context());
  if (sizes.numOfPatchedInstructionRecords == 0) return {};
  std::vector<CUpti_SassMetrics_InstanceValue> values(sizes.numOfPatchedInstructionRecords *
                                                      sizes.numOfInstances);
  std::vector<CUpti_SassMetrics_Data> records;
  for (std::size_t first = 0; first < values.size(); first += sizes.numOfInstances)
    records.push_back(
        {.structSize = sizeof(CUpti_SassMetrics_Data), .pInstanceValues = &values[first]});
  CUPTI_CALL(cuptiSassMetricsFlushData, CUpti_SassMetricsFlushData_Params, .ctx = current_context(),
             .numOfPatchedInstructionRecords = records.size(),
             .numOfInstances = sizes.numOfInstances, .pMetricsData = records.data());
  InstructionProfile profile;
  for (const CUpti_SassMetrics_Data& record : records) {
    for (const auto [id, value] : std::span(record.pInstanceValues, sizes.numOfInstances)) {
      if (value > 0)
        profile[{record.cubinCrc, record.functionName, record.pcOffset}][names.at(id)] +=
            static_cast<double>(value);
    }
  }
  return profile;
}

// No patched code may be left for a timed run, however the counting ends.
struct Patching {
  Patching() {
    CUPTI_CALL(cuptiSassMetricsEnable, CUpti_SassMetricsEnable_Params, .ctx = context,
               .enableLazyPatching = 1);
  }
  Patching(const Patching&) = delete;
  Patching& operator=(const Patching&) = delete;
  ~Patching() {
    CUpti_SassMetricsDisable_Params params{
        .structSize = CUpti_SassMetricsDisable_Params_STRUCT_SIZE, .ctx = context};
    disable(&params);
  }

  CUcontext context = current_context();
  decltype(&cuptiSassMetricsDisable) disable = GPUBENCH_FUNCTION(cupti(), cuptiSassMetricsDisable);
};

}  // namespace

InstructionProfile count_instructions(std::span<const std::string_view> metrics,
                                      const std::function<void()>& run) {
  static const std::map<std::uint64_t, std::string> names = configure(metrics);
  const Patching patching;
  run();
  return collect(names);
}

}  // namespace gpubench::cuda

#endif
