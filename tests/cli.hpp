// Runs the real executable in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "results/run.hpp"
#include "support/files.hpp"

namespace gpubench {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Outcome {
  int exit_code;
  std::string out;
  std::string err;
};

// $GPUBENCH_SOURCE_DIR and $GPUBENCH_EXECUTABLE let tests built on one machine run on another.
fs::path source_path(const std::string& relative);

class Cli : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // A line for sh, in which `gpubench` is the executable and $SOURCE the checkout.
  Outcome shell(const std::string& line) const;
  Outcome gpubench(const std::string& arguments) const { return shell("gpubench " + arguments); }

  // `gpubench run` without roofs, which must end with `exit_code`. Returns the run file.
  gpubench::Run run(const std::string& arguments, int exit_code = 0);
  // Every variant of a built-in problem at these shapes, with the fewest samples.
  gpubench::Run run_ladder(const std::string& problem, const std::string& shapes,
                           const std::string& options = "--device cpu");
  const Outcome& last() const { return last_; }

  fs::path path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, std::string_view text) const {
    replace_file(path(name), text);
  }

 private:
  fs::path folder_;
  Outcome last_{};
};

// The one record with this configuration_name().
const Record& record_of(const Run& run, const std::string& configuration);
std::vector<Status> statuses_of(const Run& run);

std::string replaced(std::string text, std::string_view from, std::string_view to);

// A NumPy file. `header` is its dictionary, as Python writes it.
template <class T>
std::string npy_file(const std::string& header, const std::vector<T>& values) {
  return std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header.size()) + '\0' + header +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

}  // namespace gpubench
