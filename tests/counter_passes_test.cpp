// Which metrics are read, and how often, against a scripted profiler.
#ifdef GPUBENCH_WITH_CUDA
#include <gmock/gmock.h>

#include "backends/cuda/metrics.hpp"

namespace gpubench::cuda {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;
using testing::Pair;

constexpr const char* tensor_operations = "sm__ops_path_tensor_src_bf16.sum";

struct ScriptedProfiler {
  Counters read(const MetricValues& values) {
    const auto count = [&](const std::vector<std::string>& metrics) {
      readings.push_back(metrics);
      MetricValues asked;
      for (const std::string& metric : metrics)
        asked[metric] = values.contains(metric) ? values.at(metric) : 0;
      return asked;
    };
    return count_all(
        {"dram__bytes", "sm__pipe_tensor_cycles_active", "sm__ops_path_tensor_src_bf16"}, count, 64,
        with_tensor);
  }

  bool with_tensor = false;
  std::vector<std::vector<std::string>> readings;
};

TEST(CounterPasses, AskOnlyForWhatTheChipHasAndSpareTheTensorCores) {
  ScriptedProfiler profiler;
  EXPECT_EQ(profiler.read({{"dram__bytes.sum", 640}}).bytes.at("dram"), 640);
  EXPECT_THAT(profiler.readings,
              ElementsAre(ElementsAre("dram__bytes.sum", "sm__pipe_tensor_cycles_active.sum")));
}

TEST(CounterPasses, TheFirstCaseOnTheTensorCoresIsReadTwiceAndLaterOnesOnce) {
  ScriptedProfiler profiler;
  const MetricValues on_tensor_cores = {{"sm__pipe_tensor_cycles_active.sum", 9},
                                        {tensor_operations, 4096}};
  for (int i = 0; i < 2; ++i)
    EXPECT_THAT(profiler.read(on_tensor_cores).flops, ElementsAre(Pair("bf16_tensor", 4096)));
  EXPECT_THAT(profiler.readings,
              ElementsAre(Not(Contains(tensor_operations)), Contains(tensor_operations),
                          Contains(tensor_operations)));
}

}  // namespace
}  // namespace gpubench::cuda
#endif
