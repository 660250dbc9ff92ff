#include "cli.hpp"
#include "results/run_file.hpp"
#include "suite/suite.hpp"

namespace gpubench {
namespace {

using BuiltinSuites = Cli;

TEST_F(BuiltinSuites, MatmulIsRightAtSizesThatDivideByNothing) {
  const auto result = run_ladder("matmul", R"([{"m": [1, 33], "n": [1, 33], "k": [1, 33, 5001]},
                                               {"m": 1000, "n": 777, "k": 333}])");
  EXPECT_EQ(statuses_of(result), std::vector(13UL * 5, Status::ok)) << last().out;
}

TEST_F(BuiltinSuites, TransposeIsRightAtSizesThatDivideByNothing) {
  const auto result = run_ladder("transpose", R"({"m": [1, 33, 1000], "n": [1, 33, 777]})");
  EXPECT_EQ(statuses_of(result), std::vector(9UL * 7, Status::ok)) << last().out;
}

TEST_F(BuiltinSuites, MatmulRunsWholeAndLiesUnderMeasuredRoofs) {
  const Outcome outcome = gpubench("run --suite matmul --device cpu");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("time .* GFLOP/s +GB/s +FLOP/B +bound +of roof +vs openblas"),
                    HasSubstr("skipped naive: too slow"), HasSubstr("FLOP/byte, algorithmic")));
  EXPECT_THAT(outcome.err, ContainsRegex("about [0-9]+ s left"));

  const auto result = read_run(fs::directory_iterator(path("results"))->path());
  EXPECT_TRUE(result.complete);
  const Roofs& roofs = result.devices.at(0).roofs;
  EXPECT_GT(roofs.bandwidth_gbps.at("dram"), 0);
  const Record& large = result.records.back();
  EXPECT_EQ(large.flops, 2.0 * 2048 * 2048 * 2048);
  EXPECT_EQ(large.roofline.bound, "compute");
  EXPECT_NEAR(large.roofline.fraction.value(),
              large.gflops.value() / roofs.compute_gflops.at("fp32"), 1e-9);
  EXPECT_LT(large.relative_error.value(), 1e-5);
  EXPECT_TRUE(large.notes.contains("core_type"));
}

TEST_F(BuiltinSuites, TransposeRunsWhole) {
  EXPECT_THAT(statuses_of(run("--suite transpose --device cpu")), testing::Each(Status::ok));
}

TEST_F(BuiltinSuites, StreamsSkipsWithoutAGpuAndSaysWhy) {
  EXPECT_THAT(statuses_of(run("--suite streams --device cpu", exit_bad_input)),
              testing::Each(Status::skipped));
  EXPECT_THAT(last().err, HasSubstr("needs a CUDA GPU"));
}

TEST_F(BuiltinSuites, TheCpuHasRoofsForMemoryCachesAndBothPrecisions) {
  const Outcome outcome = gpubench("roofs --device cpu");
  EXPECT_EQ(outcome.exit_code, 0);
  for (const std::string roof :
       {"dram", "dram_read", "dram_write", "dram_copy", "dram_triad", "l1", "l2", "fp32", "fp64"}) {
    EXPECT_THAT(outcome.out, ContainsRegex("  " + roof + " +[0-9][0-9,.]+  G"));
  }
}

TEST_F(BuiltinSuites, AreListed) {
  const Outcome outcome = gpubench("list");
  for (const std::string& suite : builtin_suite_names()) EXPECT_THAT(outcome.out, HasSubstr(suite));
  EXPECT_THAT(outcome.out, AllOf(ContainsRegex("matmul +tiled +cuda +TILE"), HasSubstr("cpu: ")));
}

#ifdef GPUBENCH_WITH_CUDA
class EveryKernel : public Cli, public testing::WithParamInterface<std::string> {};

TEST_P(EveryKernel, CompilesAndTakesItsArguments) {
  const Outcome outcome = gpubench(
      "check --suite all --suite roofs --suite $SOURCE/configs/curve/streaming.json --arch " +
      GetParam());
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("vectorized.*nvrtc"), ContainsRegex("fp16_tensor.*nvrtc")));
}

INSTANTIATE_TEST_SUITE_P(For, EveryKernel,
                         testing::Values("sm_75", "sm_80", "sm_89", "sm_90a", "sm_120"),
                         [](const auto& test) { return test.param; });
#endif

}  // namespace
}  // namespace gpubench
