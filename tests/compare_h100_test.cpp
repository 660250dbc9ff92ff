// tests/data/repeats holds real runs of 51 cases on one H100, each its own process, trimmed to what
// compare reads. In slow-*, the variant `mine` takes 33 steps where base-* takes 32.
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

TEST_F(CompareOnH100, RaisesNoFalseAlarm) {
  for (int base = 1; base <= base_runs; ++base) {
    for (int other = base + 1; other <= base_runs; ++other) {
      const Json comparison = compare(base, "base", other, 0);
      EXPECT_EQ(comparison["cases"].size(), 51);
      EXPECT_EQ(comparison["counts"]["faster"], 0);  // an alarm, were the sides swapped
    }
  }
}

TEST_F(CompareOnH100, CatchesThreePercentInOneKernel) {
  for (int base = 1; base <= base_runs; ++base) {
    for (int slow = 1; slow <= slow_runs; ++slow) {
      const Json comparison = compare(base, "slow", slow, 1);
      EXPECT_EQ(comparison["counts"]["slower"], 1);
      EXPECT_EQ(comparison["cases"][0]["variant"], "mine");
    }
  }
}

// The same cases from two processes: one ran their suite alone, and the other every suite.
TEST_F(CompareOnH100, AllowsMoreNoiseWhereTheCacheThrashes) {
  const Json comparison = compare_files("thrashing-1", "thrashing-2", 0);
  EXPECT_EQ(comparison["cases"].size(), 3);
  EXPECT_EQ(comparison["counts"]["faster"], 0);
}

}  // namespace
}  // namespace gpubench
