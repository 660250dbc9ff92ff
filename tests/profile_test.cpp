// The ncu wrapper, against a stand-in that notes its arguments and runs the program on the CPU.
#include "results/run_file.hpp"
#include "scale.hpp"

namespace gpubench {
namespace {

class Profile : public Scale {
 protected:
  Outcome profile(const std::string& ncu_ends_with, const std::string& arguments,
                  const std::string& ways = R"("right")") {
    write("s.json", suite(ways));
    write("bin/ncu", R"(#!/bin/sh
      echo "$@" > arguments; report=$2
      while [ "${1##*/}" != gpubench ]; do shift; done
      program=$1; shift 4
      NV_COMPUTE_PROFILER_PERFWORKS_DIR=here "$program" run --device cpu "$@"
      )" + ncu_ends_with);
    return shell("chmod +x bin/ncu; PATH=$PWD/bin:$PATH gpubench profile --suite s.json " +
                 arguments);
  }
  static constexpr const char* report = R"(echo report > "$report")";
};

TEST_F(Profile, LeavesAReportAndTheClocksAlone) {
  const Outcome outcome = profile(report, "--variant mine --set n=5 --out deep/mine");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(read_file(path("deep/mine.ncu-rep")), "report\n");
  EXPECT_THAT(read_file(path("arguments")),
              AllOf(HasSubstr("--clock-control none"), HasSubstr("--profile-from-start off"),
                    HasSubstr("--import-source yes"), HasSubstr("--nvtx"),
                    HasSubstr("RooflineChart"), HasSubstr("--variant=mine --set=n=5")));
}

TEST_F(Profile, TheUsersOptionsReplaceOurs) {
  EXPECT_EQ(profile(report, "--set n=5,6 -- --set full --clock-control=base").exit_code, 0);
  EXPECT_THAT(read_file(path("arguments")),
              AllOf(HasSubstr("--set full --clock-control=base"), Not(HasSubstr("control none")),
                    Not(HasSubstr("detailed"))));
  EXPECT_EQ(shell("ls s-*.ncu-rep | wc -l").out, "1\n");
}

TEST_F(Profile, ForbiddenCountersGetTheRemedyAndAnEarlierReportStays) {
  write("old.ncu-rep", "old");
  const Outcome outcome = profile("echo '==ERROR== ERR_NVGPUCTRPERM'; exit 1", "--out old.ncu-rep");
  EXPECT_EQ(outcome.exit_code, exit_broken_environment);
  EXPECT_THAT(outcome.err, HasSubstr("NVreg_RestrictProfilingToAdminUsers=0"));
  EXPECT_EQ(shell("cat *.ncu-rep").out, "old");
}

TEST_F(Profile, ADeviceWithoutAProfilerIsRefused) {
  const Outcome outcome = profile(report, "--device opencl:0");
  EXPECT_EQ(outcome.exit_code, exit_bad_input);
  EXPECT_THAT(outcome.err, HasSubstr("no profiler"));
}

TEST_F(Profile, AWrongCaseFails) {
  const Outcome outcome = profile(R"(rm "$report")", "", R"("nan")");  // as ncu does
  EXPECT_EQ(outcome.exit_code, exit_failure);
  EXPECT_THAT(outcome.out, HasSubstr("y[77] = NaN"));
}

TEST_F(Profile, TimesUnderAProfilerHaveNoDeadlineAndAreNotCompared) {
  write("s.json", suite(R"("dawdles")"));
  EXPECT_EQ(shell("NSYS_PROFILING_SESSION_ID=1 gpubench run --suite s.json --device cpu --timeout "
                  "0.01 --out r.json")
                .exit_code,
            0);
  EXPECT_TRUE(read_run(path("r.json")).records.at(1).profiled);
  EXPECT_EQ(gpubench("compare r.json r.json").exit_code, exit_bad_input);
}

TEST_F(Profile, WithoutCountersTheTimesAreKept) {
  const auto result = run_text(suite(R"("right")"), exit_broken_environment, "--counters");
  EXPECT_TRUE(result.records.at(1).time_us);
  EXPECT_THAT(last().err, HasSubstr("the times are kept, but there are no counters"));
}

TEST_F(Profile, WithoutLinesTheTimesAreKept) {
  const auto result = run_text(suite(R"("right")"), exit_broken_environment, "--lines");
  EXPECT_TRUE(result.records.at(1).time_us);
  EXPECT_THAT(last().err, HasSubstr("there are no lines: only a CUDA device"));
}

}  // namespace
}  // namespace gpubench
