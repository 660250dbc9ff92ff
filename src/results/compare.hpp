// What changed between two sets of runs, case by case. docs/ci.md explains the method.
#pragma once

#include "results/run.hpp"

namespace gpubench {

// In the order in which a reader wants them.
enum class Verdict : std::uint8_t {
  failed,   // fails and did not before, or is no longer verified
  missing,  // was timed, and is now absent or skipped
  slower,
  faster,
  undecided,
  fixed,  // failed or was skipped, and is now timed
  added,
  same,
  untimed,  // on both sides
};
constexpr auto names_of(Verdict /*tag*/) {
  return std::array{"failed", "missing", "slower", "faster", "undecided",
                    "fixed",  "added",   "same",   "untimed"};
}
constexpr bool is_regression(Verdict verdict) { return verdict <= Verdict::slower; }

// One case on one side.
struct CaseSide {
  const Record* record = nullptr;  // of its repeats, the first that failed or else was timed
  std::optional<double> time_us;   // their geometric mean
  std::size_t repeats = 0;         // that were timed
};

struct CaseComparison {
  Verdict verdict = Verdict::untimed;
  CaseSide before;
  CaseSide after;
  std::string conditions;                         // see Conditions::label_of
  std::optional<double> change;                   // of the time: 0.03 is 3% slower
  std::optional<std::array<double, 2>> interval;  // 95%, with the noise between processes
  bool is_likely_slower = false;                  // undecided, but all that was seen of it says so
  std::string remark;                             // why it failed, or what would decide it

  const Record& record() const { return *(after.record != nullptr ? after : before).record; }
  std::string name() const;
};

struct Comparison {
  double threshold = 0;
  std::vector<CaseComparison> cases;     // by verdict, then the largest change first
  std::vector<std::string> differences;  // of device or regime; with any, the sides are not alike
  std::vector<std::string> caveats;      // lesser ones, such as the driver
  bool has_regression() const { return is_regression(cases.front().verdict); }
  std::size_t likely_regressions() const;
  // The highest that any interval reaches, of the cases that are not called slower; at least zero.
  std::optional<double> unseen_slowdown() const;
};

constexpr double default_threshold = 0.02;

// The result points into the runs. Throws InputError for profiled times, or if no case is timed in
// `before` and present in `after`. It is for the caller to refuse `differences` and incomplete
// runs, or to show them.
Comparison compare_runs(std::span<const Run> before, std::span<const Run> after,
                        double threshold = default_threshold);

}  // namespace gpubench
