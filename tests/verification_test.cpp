#include "scale.hpp"

namespace gpubench {
namespace {

struct Fault {
  std::string how;
  std::string reason;  // a regular expression

  friend std::ostream& operator<<(std::ostream& out, const Fault& one) { return out << one.how; }
};

class Verification : public Scale, public testing::WithParamInterface<Fault> {};

TEST_P(Verification, ReportsItAsWrongWithIndexAndValues) {
  const auto result = run_text(suite("[\"" + GetParam().how + R"(", "right"])"), exit_failure);
  EXPECT_THAT(statuses_of(result), ElementsAre(Status::ok, Status::wrong, Status::ok));
  EXPECT_THAT(result.records[1].reason.value(), ContainsRegex(GetParam().reason));
  EXPECT_FALSE(result.records[1].time_us);
  EXPECT_THAT(last().out, ContainsRegex("wrong mine how=" + GetParam().how));
}

INSTANTIATE_TEST_SUITE_P(
    Of, Verification,
    testing::Values(
        Fault{"unwritten", R"(y\[77\] = NaN \(never written\), expected -?[0-9.]+; 1 of 1000)"},
        Fault{"wrong", R"(y\[77\] = -?[0-9.]+, expected -?[0-9.]+; 1 of 1000 elements wrong$)"},
        Fault{"nan", R"(y\[77\] = NaN, expected)"},
        Fault{"zeros", R"(y\[0\] = -?0, expected .*1000 of 1000)"},
        Fault{"past_end", R"(past the end of y: y\[1000\] = 5)"},
        Fault{"before_start", R"(before the start of y: y\[-2\] = 5)"},
        Fault{"reads_past_end", R"(y\[77\] = NaN)"},
        Fault{"input", R"(changed an input: x\[77\] = 5, and was -?[0-9.]+)"},
        Fault{"input_later", R"(not when it was timed: changed an input: x\[77\] = 5)"},
        Fault{"adds", R"(y\[0\] = NaN.*right only if its output starts as zeros)"},
        Fault{"once",
              R"(right in its first run, but not when it was timed: y\[0\] = .*never written)"}),
    [](const auto& test) { return test.param.how; });

TEST_F(Scale, ACrashOrAHangCostsOneRecord) {
  const auto result =
      run_text(suite(R"(["aborts", "right", "hangs", "throws", "misnames", "declines", "prints"])"),
               exit_failure, "--timeout 1");
  EXPECT_THAT(statuses_of(result),
              ElementsAre(Status::ok, Status::crashed, Status::ok, Status::timed_out,
                          Status::crashed, Status::crashed, Status::skipped, Status::ok));
  EXPECT_THAT(result.records[1].reason.value(), HasSubstr("signal 6"));
  EXPECT_THAT(result.records[3].reason.value(), HasSubstr("--timeout"));
  EXPECT_THAT(result.records[4].reason.value(), HasSubstr("no luck"));
  EXPECT_THAT(result.records[5].reason.value(), HasSubstr(R"(unknown name "m")"));
  EXPECT_EQ(result.records[6].reason, "not today");
  EXPECT_THAT(last().out, Not(HasSubstr("chatter")));
  EXPECT_THAT(last().err, HasSubstr("chatter"));
}

TEST_F(Scale, WhatAVariantPrintsIsShownOnceAndOutlivesACrash) {
  run_text(suite(R"("prints")"), 0, "--set n=100,200");
  EXPECT_THAT(
      last().err,
      HasSubstr("scale mine prints, which counts in its time; in its first run:\n  chatter\n"));
  EXPECT_EQ(last().err.find("chatter"), last().err.rfind("chatter"));
  run_text(suite(R"("aborts")"), exit_failure);
  EXPECT_THAT(last().err, HasSubstr("  last words\n"));
}

TEST_F(Scale, TheTimeoutIsForOneRunAndNotForAllTheSamples) {
  const Record record = run_text(suite(R"("dawdles")"), 0, "--timeout 1.5").records[1];
  EXPECT_EQ(record.samples_us.size(), 5);
  EXPECT_GE(record.time_us.value(), 299e3);
}

TEST_F(Scale, RoundingIsNamedAndTheAdviceWorks) {
  const std::string reason = run_text(suite(R"("rounds")"), exit_failure).records[1].reason.value();
  ASSERT_THAT(reason, HasSubstr("looks like rounding"));
  const std::size_t start = reason.find(R"("tolerance")");
  const std::string line = reason.substr(start, reason.find(" to the variant") - start);
  const auto result = run_text(
      replaced(suite(R"("rounds")"), R"("name": "mine",)", R"("name": "mine", )" + line + ','));
  EXPECT_NEAR(result.records[1].relative_error.value(), 1e-4, 1e-6);
}

TEST_F(Scale, ZerosFailUnderTheLoosestTolerance) {
  const std::string loosest = R"("role": "out", "tolerance": 0.4, "absolute_tolerance": 1e9)";
  EXPECT_EQ(run_text(replaced(suite(R"("zeros")"), R"("role": "out")", loosest), exit_failure)
                .records[1]
                .status,
            Status::wrong);
}

TEST_F(Scale, AReferenceOfZerosVerifiesNothing) {
  const auto result =
      run_text(replaced(suite(R"("zeros")"), R"("how": "right")", R"("how": "zeros")"));
  EXPECT_THAT(statuses_of(result), testing::Each(Status::unverified));
}

TEST_F(Scale, ABrokenReferenceFailsAndTheOthersAreSkipped) {
  const std::string text =
      replaced(suite(R"("right")"), R"("how": "right")", R"("how": "unwritten")");
  for (const char* options : {"", "--variant mine"}) {
    const auto result = run_text(text, exit_failure, options);
    EXPECT_THAT(statuses_of(result), ElementsAre(Status::wrong, Status::skipped));
    EXPECT_THAT(result.records[0].reason.value(), HasSubstr("y[77] was never written"));
  }
}

TEST_F(Scale, WithoutAReferenceRecordsAreUnverifiedButStrayWritesStillShow) {
  const auto result =
      run_text(replaced(suite(R"("past_end")"), R"("reference": "plain",)", ""), exit_failure);
  EXPECT_THAT(statuses_of(result), ElementsAre(Status::unverified, Status::wrong));
  EXPECT_THAT(last().out, HasSubstr("unverified: timed, but not known to be right"));
}

TEST_F(Scale, TheReferenceIsMarkedAndAloneItVerifiesNothing) {
  const auto both = run_text(suite(R"("right")"));
  EXPECT_THAT(both.records, ElementsAre(testing::Field(&Record::reference, true),
                                        testing::Field(&Record::reference, false)));
  EXPECT_THAT(last().out, ContainsRegex("\n  plain [^\n]* reference"));
  const Record alone = run_text(suite(R"("right")"), 0, "--variant plain").records.at(0);
  EXPECT_EQ(alone.status, Status::unverified);
  EXPECT_THAT(alone.reason.value(), HasSubstr("its own reference"));
}

TEST_F(Scale, ARecordSaysHowItsInputsWereDrawnOrThatTheyWereFixed) {
  EXPECT_EQ(run_text(suite(R"("right")")).records[1].inputs, "x drawn from [-1, 1)");
  const auto fixed =
      run_text(replaced(suite(R"("right")"), R"("role": "in")", R"("role": "in", "value": 3)"));
  EXPECT_EQ(fixed.records[1].status, Status::ok);
  EXPECT_EQ(fixed.records[1].inputs, "x fixed at 3");
}

TEST_F(Scale, IntegersUseAllTheirBitsAndAFailureSaysSo) {
  write("low.cpp", R"(#include <gpubench/variant.hpp>
    gpubench::Work prepare(const gpubench::Case& c) {
      return [x = c.buffer<long>("x"), y = c.buffer<long>("y"), lost = c.integer("lost")] {
        for (int i = 0; i < 100; ++i) y[i] = x[i] & ~(lost < 0 ? 0 : 1L << lost);
      };
    }
    GPUBENCH_CPU_VARIANT(prepare))");
  const auto result = run_text(R"({"problem": {"name": "copy", "reference": "copy", "buffers": {
      "x": {"type": "u64", "count": 100, "role": "in"}, "y": {"type": "u64", "count": 100, "role": "out"}}},
    "variants": {"name": "copy", "host": "low.cpp", "knobs": {"lost": [-1, 0, 31, 63]}}})",
                               exit_failure);
  EXPECT_THAT(statuses_of(result),
              ElementsAre(Status::ok, Status::wrong, Status::wrong, Status::wrong));
  EXPECT_THAT(result.records[3].reason.value(),
              HasSubstr(R"(indices and counts need a "range": see x)"));
}

// A branch predictor learns a sort of this size by heart.
TEST_F(Scale, TheProcessorsOwnMemoryIsNotHeldAgainstAKernel) {
  EXPECT_THAT(
      statuses_of(run_text(replaced(suite(R"("sorts")"), R"("how": "right")", R"("how": "sorts")"),
                           0, "--set n=1000,2000,4000")),
      testing::Each(Status::ok));
}

TEST_F(Scale, MemoryThatIsNotThereSkipsTheCase) {
  const auto result = run_text(suite(R"("right")"), 0, "--set n=2**45,100");
  EXPECT_THAT(statuses_of(result),
              ElementsAre(Status::skipped, Status::skipped, Status::ok, Status::ok));
  EXPECT_THAT(result.records[0].reason.value(), HasSubstr("not enough memory"));
}

}  // namespace
}  // namespace gpubench
