// These need an NVIDIA GPU, and skip without one.
#include "cli.hpp"
#include "results/run_file.hpp"

namespace gpubench {
namespace {

class Gpu : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    if (gpubench("list devices").out.find("cuda:0") == std::string::npos) GTEST_SKIP() << "no GPU";
  }
};

TEST_F(Gpu, EachFaultCostsOneRecord) {
  const auto result = run("--suite $SOURCE/tests/data/gpu/faults.json --timeout 1", exit_failure);
  using enum Status;
  EXPECT_THAT(statuses_of(result), ElementsAre(ok, wrong, wrong, wrong, wrong, wrong, wrong, wrong,
                                               crashed, timed_out, skipped, skipped, skipped, ok));
  EXPECT_THAT(record_of(result, "faulty FAULT=illegal").reason.value(),
              HasSubstr("illegal memory access"));
  EXPECT_THAT(
      last().out,
      ContainsRegex("gpubench run --sanitize .*--variant=faulty --set=n=1000 --set=FAULT=illegal"));
}

TEST_F(Gpu, CheckForetellsWhatTheDriverRefuses) {
  const std::string suite = "--suite $SOURCE/tests/data/gpu/limits.json --device cuda";
  const std::string foretold = gpubench("check " + suite).out;
  for (const Record& record : run(suite).records) {
    if (record.status == Status::skipped) {
      EXPECT_THAT(foretold, HasSubstr(record.reason.value()));
    } else {
      EXPECT_THAT(foretold, Not(HasSubstr(case_name(record) + ':')));
    }
  }
}

TEST_F(Gpu, MemoryThatIsNotThereSkipsTheCase) {
  const auto result = run("--suite transpose --variant cublas --set m=4e5,64 --set n=m");
  EXPECT_THAT(statuses_of(result), ElementsAre(Status::skipped, Status::ok));
  EXPECT_THAT(result.records[0].reason.value(), HasSubstr("not enough memory"));
}

TEST_F(Gpu, WhatRealFilesUseWorks) {
  const auto result = run("--suite $SOURCE/tests/data/gpu/features.json");
  for (const Record& record : result.records) {
    if (record.variant == "cluster" && result.devices[0].compute_capability < 90) continue;
    EXPECT_EQ(record.status, Status::ok) << record.variant;
    EXPECT_GT(record.launch.value().occupancy, 0);
  }
}

TEST_F(Gpu, WorkOnAnotherStreamIsTimed) {
  const auto result = run("--suite $SOURCE/tests/data/gpu/streams.json --set cycles=200000");
  ASSERT_EQ(result.records.size(), 3);
  for (const Record& record : result.records) {
    EXPECT_GT(record.time_us.value(), 0.9 * 200'000 / result.devices[0].clock_mhz)
        << case_name(record);
  }
}

TEST_F(Gpu, HostCodeStaysOutOfTheTimeAndAWaitIsMarked) {
  const auto result = run("--suite $SOURCE/tests/data/gpu/slow_host.json");
  const Record& quick = record_of(result, "spin then=return host_us=0");
  const Record& slow = record_of(result, "spin then=return host_us=3000");
  EXPECT_LT(slow.time_us.value(), 2 * quick.time_us.value());
  EXPECT_GE(slow.host_us.value(), 3000);
  for (const Record& record : result.records)
    EXPECT_EQ(record.waits_for_host,
              configuration_name(record).find("then=return") == std::string::npos)
        << case_name(record);
}

TEST_F(Gpu, WorkDoneWhileTheGpuIsHeldIsNotFree) {
  const auto result = run("--suite $SOURCE/tests/data/gpu/while_held.json", exit_failure);
  EXPECT_THAT(statuses_of(result), ElementsAre(Status::ok, Status::wrong, Status::ok));
  EXPECT_GT(result.records[2].time_us.value(), 800);
}

// Without the marks gone, these are much faster than the first.
TEST_F(Gpu, NothingMarkedInTheCacheReachesAColdSample) {
  const auto result = run("--suite $SOURCE/tests/data/gpu/marked_lines.json");
  for (const Record& record : result.records) {
    if (record.status == Status::skipped) continue;
    EXPECT_GT(record.time_us.value(), 0.93 * result.records.front().time_us.value())
        << case_name(record);
  }
}

TEST_F(Gpu, WhatAKernelPrintsIsShownOnceAndBriefly) {
  write("k.cu", R"(__global__ void k(int n) { printf("chatter %d\n", n); })");
  write("s.json", R"({"problem": {"name": "p"}, "shapes": {"n": [1, 2]},
      "variants": {"name": "k", "source": "k.cu", "kernel": "k", "grid": 8, "block": 32, "args": ["n"]}})");
  run("--suite s.json");
  EXPECT_THAT(last().err,
              ContainsRegex("p k prints[^\n]*\n(  chatter 1\n){8}  \\.\\.\\. of 2560 bytes\n"));
  EXPECT_THAT(last().out + last().err, Not(HasSubstr("chatter 2")));
}

TEST_F(Gpu, TheSanitizerSeesWhatVerificationCannot) {
  const auto result =
      run("--suite $SOURCE/tests/data/gpu/features.json --variant plain,stray_read,race --sanitize",
          exit_failure);
  EXPECT_THAT(statuses_of(result), ElementsAre(Status::ok, Status::wrong, Status::wrong));
  EXPECT_THAT(result.records[1].reason.value(),
              ContainsRegex("memcheck: Invalid __global__ read.*features.cu:"));
  EXPECT_THAT(result.records[2].reason.value(), HasSubstr("racecheck"));
}

TEST_F(Gpu, CountersSeeTheFormulasFlops) {
  const auto result =
      run("--suite matmul --variant tiled --set m=256 --set n=256 --set k=256 --counters");
  for (const Record& record : result.records) {
    EXPECT_THAT(record.counters.value().flops,
                ElementsAre(testing::Pair("fp32", record.flops.value())));
  }
}

TEST_F(Gpu, CountersGoOnToTheTensorCoresAndBack) {
  write("s.json", R"([{"problem": "saxpy", "shapes": {"n": 4096}, "variants": {"name": "cublas"}},
    {"problem": "matmul_bf16", "shapes": {"m": 1024, "n": "m", "k": "m"}, "variants": {"name": "cublas"}},
    {"problem": "saxpy", "shapes": {"n": 8192}, "variants": {"name": "cublas"}}])");
  for (const Record& record : run("--suite s.json --counters").records) {
    if (record.status == Status::skipped) continue;
    const double counted = record.counters.value().flops.at(record.roofline.compute_roof);
    EXPECT_NEAR(counted / record.flops.value(), 1, 0.1) << case_name(record);
  }
}

TEST_F(Gpu, LinesAndCountersBothFindAConflictInAShortKernel) {
  for (const std::string options : {"--lines", "--counters", "--lines --counters"}) {
    const Outcome outcome = gpubench(
        "run --suite transpose --variant coalesced --set m=1024 --set n=m --out a.json " + options);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    const Record record = read_run(path("a.json")).records.at(0);
    EXPECT_EQ(record.cause, Cause::bank_conflicts) << options;
    if (options != "--counters") {
      EXPECT_THAT(record.lines.at(0).text, HasSubstr("tile["));
    }
  }
}

TEST_F(Gpu, LinesOfAHostVariantAreFoundAndLeaveItsTime) {
  const std::string suite = "--suite $SOURCE/tests/data/gpu/streams.json --set cycles=200000";
  const auto plain = run(suite);
  const auto profiled = run(suite + " --lines --counters");
  for (std::size_t i = 0; i < plain.records.size(); ++i) {
    EXPECT_THAT(profiled.records.at(i).lines.at(0).file, HasSubstr("streams.cu"));
    EXPECT_LT(profiled.records[i].time_us.value(), 1.1 * plain.records[i].time_us.value());
  }
}

TEST_F(Gpu, BuffersHaveFixedAddressesAndTheClockIsCounted) {
  const auto result = run("--suite transpose --variant padded --set m=1024 --set n=m");
  for (const Record& record : result.records) {
    EXPECT_TRUE(record.fixed_addresses);
    EXPECT_THAT(record.clock_mhz.value(),
                AllOf(testing::Gt(100), testing::Lt(1.2 * result.devices[0].clock_mhz)));
  }
}

TEST_F(Gpu, TwoRunsTakeTurns) {
  const Outcome outcome = shell(R"(for out in a.json b.json; do
      gpubench run --suite matmul --variant cublas --set m=2048 --roofs none --out $out & done; wait)");
  EXPECT_THAT(outcome.err, HasSubstr("waiting for another gpubench run"));
  for (const char* out : {"a.json", "b.json"}) EXPECT_TRUE(read_run(path(out)).complete);
}

}  // namespace
}  // namespace gpubench
