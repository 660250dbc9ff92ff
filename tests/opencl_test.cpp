// These run kernels on the first OpenCL device, which scripts/test.sh provides through PoCL.
#include "cli.hpp"
#include "results/run_file.hpp"

namespace gpubench {
namespace {

using enum Status;

class OpenCl : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    shell("cp $SOURCE/tests/data/opencl/* .");
  }

  void edit(const std::string& file, std::string_view from, std::string_view to) {
    write(file, replaced(read_file(path(file)), from, to));
  }

  // Why the last case of features.json ended as `status`.
  std::string reason_for(Status status, const std::string& options = "") {
    const Record record = run("--device opencl --suite features.json " + options,
                              is_failure(status) ? exit_failure : exit_success)
                              .records.back();
    EXPECT_EQ(record.status, status);
    return record.reason.value_or("");
  }
};

struct Ladder {
  std::string problem;
  std::string shapes;
  int runnable;

  friend std::ostream& operator<<(std::ostream& out, const Ladder& ladder) {
    return out << ladder.problem;
  }
};

class OpenClLadder : public Cli, public testing::WithParamInterface<Ladder> {};

TEST_P(OpenClLadder, IsRightAtSizesThatDivideByNothing) {
  const auto result =
      run_ladder(GetParam().problem, GetParam().shapes, "--device opencl --cache warm");
  EXPECT_EQ(std::ranges::count(statuses_of(result), ok), GetParam().runnable) << last().out;
  for (const Record& record : result.records) {
    if (record.status != ok) {
      EXPECT_THAT(record.reason.value(), HasSubstr("needs a CUDA GPU"));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Of, OpenClLadder,
    testing::Values(Ladder{"matmul", R"({"m": [1, 133], "n": [1, 77], "k": [1, 33]})", 8 * 7},
                    Ladder{"transpose", R"({"m": [1, 133], "n": [1, 77]})", 4 * 5},
                    Ladder{"saxpy", R"({"n": [1, 33, 10007]})", 3 * 6},
                    Ladder{"reduce", R"({"n": [1, 33, 10007]})", 3 * 2},
                    Ladder{"stencil", R"({"nx": [1, 35], "ny": [1, 11], "nz": [1, 9]})", 8 * 2},
                    Ladder{"streams", R"({"n": [1, 33, 10007], "rounds": 64})", 3 * 8}),
    [](const auto& test) { return test.param.problem; });

TEST_F(OpenCl, RungsThatNeedCudaSayWhy) {
  const auto result = run(
      "--device opencl --suite matmul --variant naive,vectorized --set m=1 --set n=1 --set k=1");
  EXPECT_THAT(record_of(result, "vectorized").reason.value(), HasSubstr("needs a CUDA GPU"));
}

TEST_F(OpenCl, EachFaultCostsOneRecord) {
  const auto result = run("--device opencl --suite faults.json --timeout 5", exit_failure);
  EXPECT_THAT(statuses_of(result),
              ElementsAre(ok, wrong, wrong, wrong, wrong, crashed, timed_out, ok));
  EXPECT_THAT(last().out, Not(HasSubstr("--sanitize")));
}

TEST_F(OpenCl, TypedefsStructsAndLocalMemoryArePassed) {
  EXPECT_THAT(statuses_of(run("--device opencl --suite features.json")), ElementsAre(ok, ok));
}

TEST_F(OpenCl, WhatTheDeviceCannotLaunchOrHoldIsSkipped) {
  EXPECT_THAT(reason_for(skipped, "--set BLOCK=32"), HasSubstr("the kernel requires 64 x 1 x 1"));
  EXPECT_THAT(reason_for(skipped, "--set BLOCK=1e6"), HasSubstr("and the device takes"));
  EXPECT_THAT(reason_for(skipped, "--set BYTES=1e9"), HasSubstr("bytes of local memory"));
  run("--device opencl --suite features.json --variant plain --set n=1e12", exit_bad_input);
  EXPECT_THAT(last().err, HasSubstr("not enough memory"));
}

TEST_F(OpenCl, AChangeToALargeConstantInputIsFound) {
  write("k.cl",
        "__kernel void k(__global ushort* x, __global int* y) { if (AT >= 0) x[AT] = 6; *y = 1; }");
  write("s.json",
        R"({"problem": {"name": "p", "buffers": {"y": {"type": "i32", "count": 1, "role": "out"},
      "x": {"type": "u16", "count": 1000004, "role": "in", "value": 7}}},
    "variants": {"name": "k", "source": "k.cl", "kernel": "k", "knobs": {"AT": [-1, 0, 1000003]},
                 "grid": 1, "block": 1, "args": ["x", "y"]}})");
  const auto result = run("--device opencl --suite s.json", exit_failure);
  EXPECT_THAT(statuses_of(result), ElementsAre(unverified, wrong, wrong));
  EXPECT_THAT(result.records[2].reason.value(), HasSubstr("x[1000003] = 6, and was 7"));
}

TEST_F(OpenCl, CheckCompilesOnTheDevice) {
  EXPECT_THAT(gpubench("check --suite features.json --device opencl").out,
              ContainsRegex("staged .*opencl"));
  edit("features.cl", "63 - get", "missing - get");
  EXPECT_EQ(gpubench("check --suite features.json --device opencl").exit_code, exit_failure);
}

TEST_F(OpenCl, MistakesAreExplained) {
  edit("features.json", R"("BYTES", "y")", R"("y", "BYTES")");
  EXPECT_THAT(reason_for(compile_error), HasSubstr("staged(f32*, u32, f32*, struct of 8 bytes)"));
  edit("features.json", R"("kernel": "staged")", R"("kernel": "stagd")");
  EXPECT_THAT(reason_for(compile_error), HasSubstr(R"(did you mean "staged")"));
  edit("features.cl", "63 - get", "missing - get");
  EXPECT_THAT(reason_for(compile_error), ContainsRegex("features.cl:[0-9]+.*missing"));
}

TEST_F(OpenCl, AnEditedFileIsCompiledAgain) {
  run("--device opencl --suite features.json");
  edit("features.cl", "scaling.factor *", "scaling.factor +");
  EXPECT_THAT(reason_for(wrong), HasSubstr("y["));
}

TEST_F(OpenCl, BestFindsAWinner) {
  const auto result = run("--device opencl --suite saxpy --variant strided --set n=1e6 --best");
  EXPECT_EQ(std::ranges::count(result.records, Race::winner, &Record::race), 1);
}

TEST_F(OpenCl, InitDraftsASuite) {
  const Outcome outcome = gpubench("init features.cl --out draft.json");
  EXPECT_THAT(outcome.out, HasSubstr("plain(const real* x, real* y, real factor, ulong n)"));
  EXPECT_THAT(read_file(path("draft.json")),
              AllOf(HasSubstr(R"("x": {"type": "f32", "role": "in")"),
                    HasSubstr("the size of stage in bytes"), Not(HasSubstr(R"("stage": {)"))));
}

TEST_F(OpenCl, RoofsAreMeasured) {
  const Outcome outcome = gpubench("roofs --device opencl");
  EXPECT_THAT(outcome.err, Not(HasSubstr("the roof kernel")));
  for (const std::string roof : {"dram", "dram_triad", "l2", "link_both", "fp32", "fp64"})
    EXPECT_THAT(outcome.out, ContainsRegex("  " + roof + " +[0-9][0-9,.]+  G"));
}

TEST_F(OpenCl, AProcessorIsNeverChosenUnasked) {
  const DeviceInfo device = run("--suite saxpy --variant coalesced --set n=1").devices.at(0);
  EXPECT_TRUE(device.is_gpu || device.id == "cpu") << device.id;
}

TEST_F(OpenCl, AMissingDriverIsNamed) {
  const Outcome outcome =
      shell("mkdir none; OCL_ICD_VENDORS=$PWD/none gpubench run --device opencl --suite saxpy");
  EXPECT_EQ(outcome.exit_code, exit_broken_environment);
  EXPECT_THAT(outcome.err, HasSubstr("no OpenCL platform offers a device; install"));
}

TEST_F(OpenCl, AMissingLoaderIsNamed) {
  const Outcome outcome = shell(
      "touch libOpenCL.so.1; LD_LIBRARY_PATH=$PWD gpubench run --device opencl --suite saxpy");
  EXPECT_EQ(outcome.exit_code, exit_broken_environment);
  EXPECT_THAT(outcome.err, HasSubstr("no OpenCL loader"));
}

}  // namespace
}  // namespace gpubench
