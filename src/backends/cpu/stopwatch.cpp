#include "backends/cpu/stopwatch.hpp"

#include <benchmark/benchmark.h>

namespace gpubench::cpu {
namespace {

class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) times_us.push_back(run.real_accumulated_time * 1e6);
    }
  }

  std::vector<double> times_us;
};

}  // namespace

std::vector<double> time_runs_us(const TimedWork& work, int count) {
  int place = 0;
  benchmark::ClearRegisteredBenchmarks();
  // One iteration a repetition, since gpubench's sampler decides how many are enough.
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered
  benchmark::RegisterBenchmark("case",
                               [&](benchmark::State& state) {
                                 work.before(place);
                                 while (state.KeepRunning()) work.run();
                                 work.after(place++);
                               })
      ->Iterations(1)
      ->Repetitions(count)
      ->UseRealTime();
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  return collector.times_us;
}

}  // namespace gpubench::cpu
