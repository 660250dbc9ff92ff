#include "cli.hpp"

#include <unistd.h>

#include "results/run_file.hpp"
#include "support/process.hpp"

namespace gpubench {

fs::path source_path(const std::string& relative) {
  return fs::path(environment_variable("GPUBENCH_SOURCE_DIR").value_or(GPUBENCH_SOURCE_DIR)) /
         relative;
}

void Cli::SetUp() {
  std::string pattern = fs::temp_directory_path() / "gpubench-test-XXXXXX";
  ASSERT_NE(::mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
}

void Cli::TearDown() { fs::remove_all(folder_); }

Outcome Cli::shell(const std::string& line) const {
  const fs::path tools =
      fs::path(environment_variable("GPUBENCH_EXECUTABLE").value_or(GPUBENCH_EXECUTABLE))
          .parent_path();
  // Tests share a cache beside the executable, so each kernel compiles once.
  const std::string script =
      R"(cd "$1" && export PATH="$2:$PATH" GPUBENCH_CACHE="$2/test-cache" SOURCE="$3" &&
                                sh -c "$4" >.out 2>.err; echo $?)";
  const ProgramResult result = run_program(
      std::vector<std::string>{"sh", "-c", script, "-", folder_, tools, source_path("."), line});
  return {std::stoi(result.output), read_file(path(".out")), read_file(path(".err"))};
}

Run Cli::run(const std::string& arguments, int exit_code) {
  fs::remove(path("run.json"));
  last_ = gpubench("run --roofs none --out run.json " + arguments);
  EXPECT_EQ(last_.exit_code, exit_code) << last_.out << last_.err;
  return read_run(path("run.json"));
}

Run Cli::run_ladder(const std::string& problem, const std::string& shapes,
                    const std::string& options) {
  write("s.json", R"({"sampling": {"min_samples": 2, "max_seconds": 0}, "problem": ")" + problem +
                      R"(", "shapes": )" + shapes + '}');
  return run("--suite s.json " + options);
}

const Record& record_of(const Run& run, const std::string& configuration) {
  if (std::ranges::count(run.records, configuration, configuration_name) != 1) {
    throw std::runtime_error("not exactly one record is " + configuration);
  }
  return *std::ranges::find(run.records, configuration, configuration_name);
}

std::vector<Status> statuses_of(const Run& run) {
  std::vector<Status> statuses;
  for (const Record& record : run.records) statuses.push_back(record.status);
  return statuses;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string::npos)
    throw std::runtime_error("no " + std::string(from) + " to replace");
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace gpubench
