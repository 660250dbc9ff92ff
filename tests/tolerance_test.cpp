// Which errors pass, on outputs whose sizes differ widely: data/cpu/numerics.cpp and sum.cpp.
#include <fmt/format.h>

#include "backend/harness/contents.hpp"
#include "scale.hpp"

namespace gpubench {
namespace {

class Tolerances : public Scale {
 protected:
  // The variant `float` with each of `faults`, against the same in double.
  static std::string numerics(const std::string& op, const std::string& range,
                              const std::string& faults, const std::string& large = "0",
                              const std::string& large_in_a_million = "0") {
    return fmt::format(
        R"({{"problem": {{"name": "{0}", "reference": "double", "buffers": {{
          "x": {{"type": "f32", "count": "n", "role": "in", "range": {1}}},
          "y": {{"type": "f32", "count": "n", "role": "out"}}}}}},
        "shapes": {{"n": 8192, "large_in_a_million": {4}}},
        "sampling": {{"min_samples": 2, "max_seconds": 0}},
        "variants": [
          {{"name": "double", "host": "{5}", "knobs": {{"op": "{0}", "fault": "double", "large": {3}}}, "reference_only": true}},
          {{"name": "float", "host": "{5}", "knobs": {{"op": "{0}", "large": {3}, "fault": {2}}}}}]}})",
        op, range, faults, large, large_in_a_million,
        source_path("tests/data/cpu/numerics.cpp").string());
  }

  static std::string sums(const std::string& range, const std::string& sizes,
                          const std::string& how) {
    return fmt::format(
        R"({{"problem": {{"name": "sum", "reference": "double", "buffers": {{
          "x": {{"type": "f32", "count": "n", "role": "in", "range": {0}}},
          "y": {{"type": "f32", "count": 1, "role": "out", "sum_length": "n"}}}}}},
        "shapes": {{"n": {1}}}, "sampling": {{"max_seconds": 0}},
        "variants": [{{"name": "double", "host": "{3}", "knobs": {{"how": "double"}}, "reference_only": true}},
                     {{"name": "mine", "host": "{3}", "knobs": {{"how": {2}}}}}]}})",
        range, sizes, how, source_path("tests/data/cpu/sum.cpp").string());
  }

  void expect_only_the_faultless_ok(const std::string& suite) {
    const auto result = run_text(suite, exit_failure, "--cache warm");
    for (const Record& record : result.records) {
      const bool is_faultless = case_name(record).ends_with("fault=none");
      EXPECT_EQ(record.status, is_faultless ? Status::ok : Status::wrong)
          << case_name(record) << ' ' << record.reason.value_or("");
    }
  }
};

TEST_F(Tolerances, MasksAndSentinelsExcuseNothing) {
  const std::string shares = "[1, 500000, 900000, 995000]";
  for (const char* mask : {"-1e4", "-1e9", "-3.4e38", "1e30"}) {
    expect_only_the_faultless_ok(
        numerics("scale", "[-1, 1]", R"(["none", "42", "one_percent"])", mask, shares));
    expect_only_the_faultless_ok(numerics("zero", "[-1, 1]", R"(["none", "42"])", mask, shares));
  }
  expect_only_the_faultless_ok(numerics("dot", "[-1, 1]", R"(["none", "tf32"])", "-1e9", shares));
}

TEST_F(Tolerances, SmallElementsCountAmongManyDecades) {
  const std::string faults = R"(["none", "zero_small", "negate_small", "fixed_point"])";
  expect_only_the_faultless_ok(numerics("softmax", "[-20, 20]", faults));
  expect_only_the_faultless_ok(numerics("exp", "[-30, 30]", faults));
  expect_only_the_faultless_ok(numerics("softmax", "[-20, 20]", R"(["none", "offset"])"));
  expect_only_the_faultless_ok(numerics("decay", "[-1, 1]", faults));
}

TEST_F(Tolerances, SumsThatCancelPassAtEveryScaleAndTf32DoesNot) {
  for (const char* op : {"dot", "scaled_dot", "relu_dot"})
    expect_only_the_faultless_ok(numerics(op, "[-1, 1]", R"(["none", "tf32"])"));
}

TEST_F(Tolerances, ZerosThatAreManyMustBeExact) {
  expect_only_the_faultless_ok(numerics("relu_dot", "[-1, 1]", R"(["none", "leak"])"));
}

TEST_F(Tolerances, SumsOfManyScalesPassAgainstAFileToo) {
  constexpr int n = 8192;
  std::vector<float> x(n);
  for (int i = 0; i < n; ++i) x[i] = static_cast<float>(2 * uniform(1, i) - 1);
  std::vector<double> y(n);
  for (int i = 0; i < n; ++i) {
    for (int k = 0; k < 256; ++k) y[i] += double{x[(i * 31 + k) % n]} * x[(i + 7 * k + 1) % n];
    y[i] *= std::pow(10, i % 13 - 6);
  }
  write("x.npy", npy_file("{'descr': '<f4', 'fortran_order': False, 'shape': (8192,)}", x));
  write("y.npy", npy_file("{'descr': '<f8', 'fortran_order': False, 'shape': (8192,)}", y));
  expect_only_the_faultless_ok(fmt::format(R"({{"problem": {{"name": "p", "buffers": {{
        "x": {{"type": "f32", "role": "in", "file": "x.npy"}}, "y": {{"type": "f32", "role": "out", "expected": "y.npy"}}}}}},
      "sampling": {{"max_seconds": 0}},
      "variants": {{"name": "float", "host": "{}", "knobs": {{"op": "scaled_dot", "large": 0, "large_in_a_million": 0, "fault": ["none", "tf32"]}}}}}})",
                                           source_path("tests/data/cpu/numerics.cpp").string()));
}

TEST_F(Tolerances, AFormulasOwnCancellationPasses) {
  for (const char* op : {"gelu", "softplus"}) {
    for (const char* range : {"[-4, 4]", "[-8, 8]", "[-20, 20]"})
      expect_only_the_faultless_ok(numerics(op, range, R"(["none", "one_percent"])"));
    expect_only_the_faultless_ok(
        replaced(numerics(op, "[-8, 8]", R"(["none", "42"])"), "8192", "[32, 200]"));
  }
}

TEST_F(Tolerances, ALoneSumMayCancel) {
  const auto result = run_text(
      sums("[-1, 1]", R"({"from": 500, "to": 50000, "step": 500})", R"(["float", "any_order"])"), 0,
      "--cache warm");
  EXPECT_EQ(statuses_of(result), std::vector(200, Status::ok));
}

TEST_F(Tolerances, ALongSumLosesNoTermsAndCannotBeGuessed) {
  const auto result = run_text(sums("[0, 1]", R"("2**24")", R"(["most", "guess"])"), exit_failure);
  for (const Record& record : result.records) {
    EXPECT_EQ(record.status, Status::wrong);
    EXPECT_THAT(record.reason.value_or(""), Not(HasSubstr("tolerance")));
  }
}

TEST_F(Tolerances, OnlyScatteredErrorsGetTheAdviceToLoosen) {
  const auto result =
      run_text(numerics("dot", "[-1, 1]", R"(["tf32", "one_percent"])"), exit_failure);
  EXPECT_THAT(result.records[0].reason.value(), HasSubstr("looks like rounding"));
  EXPECT_THAT(result.records[1].reason.value(), Not(HasSubstr("tolerance")));
}

TEST_F(Tolerances, NanIsExpectedWhereTheReferenceComputedItButMustBeWritten) {
  expect_only_the_faultless_ok(numerics("log", "[-1, 1]", R"(["none", "unwritten_nan", "42"])"));
  EXPECT_THAT(statuses_of(run_text(numerics("log", "[-2, -1]", R"("none")"))),
              ElementsAre(Status::unverified));
}

}  // namespace
}  // namespace gpubench
