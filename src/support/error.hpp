// What can go wrong, sorted by who has to act. Every message gives the cause, then the remedy.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace gpubench {

enum ExitCode : std::uint8_t {
  exit_success = 0,
  exit_failure = 1,  // a case failed, or a comparison found a regression
  exit_bad_input = 2,
  exit_broken_environment = 3,
  exit_likely_regression = 4,  // a comparison saw one, and could not decide it
  exit_interrupted = 130,
};

// The command line or one of the user's files is at fault.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The machine is at fault: a missing driver, a full disk.
struct EnvironmentError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

// What became of a case. Those after `skipped` are failures.
enum class Status : std::uint8_t {
  ok,
  unverified,
  skipped,
  compile_error,
  wrong,
  crashed,
  timed_out
};
constexpr auto names_of(Status /*tag*/) {
  return std::array{"ok",    "unverified", "skipped",  "compile_error",
                    "wrong", "crashed",    "timed_out"};
}
constexpr bool is_failure(Status status) { return status > Status::skipped; }

// Ends one case; the run goes on.
struct CaseError : std::runtime_error {
  CaseError(Status outcome, const std::string& reason)
      : std::runtime_error(reason), status(outcome) {}
  Status status;
};

}  // namespace gpubench
