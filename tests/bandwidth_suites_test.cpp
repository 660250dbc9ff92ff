#include "cli.hpp"
#include "support/error.hpp"

namespace gpubench {
namespace {

using BandwidthSuites = Cli;

std::vector<Status> ok(int count) { return std::vector(count, Status::ok); }

TEST_F(BandwidthSuites, SaxpyIsRightAtSizesThatDivideByNothing) {
  EXPECT_EQ(statuses_of(run_ladder("saxpy", R"({"n": [1, 3, 33, 100003]})")), ok(4 * 5))
      << last().out;
}

TEST_F(BandwidthSuites, ReduceIsExactAtSizesThatDivideByNothing) {
  EXPECT_EQ(statuses_of(run_ladder("reduce", R"({"n": [1, 33, 1025, 100003]})")), ok(4 * 3))
      << last().out;
}

TEST_F(BandwidthSuites, StencilIsRightOnLinesPlanesAndBoxes) {
  EXPECT_EQ(
      statuses_of(run_ladder("stencil", R"({"nx": [1, 2, 33], "ny": [1, 67], "nz": [1, 5]})")),
      ok(12 * 2))
      << last().out;
}

TEST_F(BandwidthSuites, ALongSumThatLosesOneElementIsWrong) {
  write("short.cpp", R"(
      #include <gpubench/variant.hpp>
      #include <numeric>
      gpubench::Work prepare(const gpubench::Case& c) {
        return [x = c.buffer<float>("x"), sum = c.buffer<float>("sum"), n = c.integer("n"),
                lost = c.integer("LOST")] { *sum = std::accumulate(x, x + n - lost, 0.0F); };
      }
      GPUBENCH_CPU_VARIANT(prepare))");
  write("s.json", R"({"problem": "reduce", "shapes": {"n": "2**24"},
      "variants": [{"name": "short", "host": "short.cpp", "knobs": {"LOST": [0, 1]}}]})");
  EXPECT_THAT(statuses_of(run("--suite s.json --device cpu --variant short", 1)),
              ElementsAre(Status::ok, Status::wrong));
}

TEST_F(BandwidthSuites, SignsNeedASignedType) {
  write("s.json", R"({"shapes": {"n": 1}, "problem": {"name": "p", "buffers": {
      "x": {"type": "u8", "count": "n", "role": "in", "range": "signs"}}},
      "variants": [{"name": "tree", "host": "builtin:reduce/tree"}]})");
  const Outcome outcome = gpubench("run --suite s.json --device cpu");
  EXPECT_EQ(outcome.exit_code, exit_bad_input);
  EXPECT_THAT(outcome.err, HasSubstr("use a signed type"));
}

TEST_F(BandwidthSuites, TransferSkipsWithoutAGpu) {
  EXPECT_THAT(statuses_of(run("--suite transfer --device cpu", exit_bad_input)),
              testing::Each(Status::skipped));
}

}  // namespace
}  // namespace gpubench
