// tests/data/repeats holds real runs of 57 cases on one H100, each its own process, trimmed to what
// compare reads. scripts/timing/gate.py made them. In slow-*, `mine` takes 33 rounds where
// base-* takes 32, at three sizes.
#include <fmt/format.h>

#include "runs.hpp"

namespace gpubench {
namespace {

constexpr int base_runs = 6;
constexpr int slow_runs = 4;

class CompareOnH100 : public Runs {
 protected:
  Json compare_files(const std::string& before, const std::string& after, int exit_code) const {
    return json_from(fmt::format(R"(compare "{0}/{1}.json" "{0}/{2}.json")",
                                 "$SOURCE/tests/data/repeats", before, after),
                     exit_code);
  }

  Json compare(int base, const std::string& kind, int other, int exit_code) const {
    return compare_files(fmt::format("base-{}", base), fmt::format("{}-{}", kind, other),
                         exit_code);
  }
};

TEST_F(CompareOnH100, RaisesNoFalseAlarmAndSeldomADoubt) {
  std::map<int, int> exit_codes;
  for (int base = 1; base <= base_runs; ++base) {
    for (int other = 1; other <= base_runs; ++other) {
      if (other == base) continue;
      ++exit_codes
          [shell(fmt::format(
                     "cd $SOURCE/tests/data/repeats; gpubench compare base-{}.json base-{}.json",
                     base, other))
               .exit_code];
    }
  }
  constexpr int pairs = base_runs * (base_runs - 1);
  EXPECT_EQ(exit_codes[exit_success] + exit_codes[exit_likely_regression], pairs);
  EXPECT_LE(20 * exit_codes[exit_likely_regression], pairs);
}

TEST_F(CompareOnH100, CatchesThreePercentInOneKernel) {
  for (int base = 1; base <= base_runs; ++base) {
    for (int slow = 1; slow <= slow_runs; ++slow) {
      const Json comparison = compare(base, "slow", slow, 1);
      EXPECT_EQ(comparison["counts"]["slower"], 3);
      for (const int rank : {0, 1, 2}) EXPECT_EQ(comparison["cases"][rank]["variant"], "mine");
    }
  }
}

// Three cases that moved by 2% to 10%: one with the clock, and two on a few lucky samples. The
// largest of those cannot be ruled out.
TEST_F(CompareOnH100, IsNotMisledByTheClockOrByLuck) {
  EXPECT_EQ(compare_files("unsteady-1", "unsteady-2", exit_likely_regression)["cases"].size(), 3);
  EXPECT_EQ(compare_files("unsteady-1", "unsteady-3", 0)["cases"].size(), 3);
}

}  // namespace
}  // namespace gpubench
