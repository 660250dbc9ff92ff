#include <fmt/format.h>

#include "cli/suite_options.hpp"
#include "compile/cuda/toolkit.hpp"
#include "render/run_table.hpp"
#include "results/run_file.hpp"
#include "support/process.hpp"
#include "support/profiler.hpp"

namespace gpubench {
namespace {

using Words = std::vector<std::string>;

struct Options {
  SuiteOptions suites;
  std::string device = "cuda";
  std::string out;
  Words for_ncu;
};

// Ours give way to the user's, since ncu refuses an option that is given twice.
Words ncu_options(const Words& theirs, const fs::path& report) {
  const auto is_given = [&](std::string_view option) {
    return std::ranges::any_of(
        theirs, [&](std::string_view word) { return word.substr(0, word.find('=')) == option; });
  };
  if (is_given("-o") || is_given("--export"))
    throw InputError("name the report with --out, before the --");
  Words words = {"--export", report};
  const auto add = [&](const Words& option) {
    if (!is_given(option.front())) words.insert(words.end(), option.begin(), option.end());
  };
  if (!is_given("-f")) add({"--force-overwrite"});  // of our own empty draft
  add({"--target-processes", "all"});
  add({"--profile-from-start", "off"});  // the worker turns it on for one run of each case
  add({"--clock-control", "none"});
  add({"--import-source", "yes"});
  add({"--nvtx"});
  if (!is_given("--set") && !is_given("--section") && !is_given("--metrics")) {
    add({"--set", "detailed", "--section", "SpeedOfLight_RooflineChart"});
  }
  words.insert(words.end(), theirs.begin(), theirs.end());
  return words;
}

fs::path report_path(const Options& options) {
  constexpr const char* suffix = ".ncu-rep";
  if (options.out.empty()) return options.suites.fresh_file_name() + suffix;
  return options.out.ends_with(suffix) ? options.out : options.out + suffix;
}

ExitCode execute(const Options& options) {
  options.suites.load();  // a bad suite is refused before ncu starts
  const fs::path report = report_path(options);
  // Beside the report, so that an earlier one stays until there is a new one.
  const TemporaryFile draft(report, ".ncu-rep");
  const TemporaryFile run_file(".json");
  Words command = {cuda::required_tool("ncu", "nsight-compute")};
  std::ranges::move(ncu_options(options.for_ncu, draft.path()), std::back_inserter(command));
  command.insert(command.end(), {own_executable(), "run", "--device", options.device, "--roofs",
                                 "none", "--out", run_file.path()});
  std::ranges::move(options.suites.as_arguments(), std::back_inserter(command));

  catch_interrupts();
  const ProgramResult result = run_program(command, [](std::string_view line) {
    if (line.starts_with("==PROF== Report:")) return;  // it names the draft
    if (line.starts_with("==") || line.starts_with("error")) fmt::print(stderr, "{}\n", line);
  });
  const bool has_report = fs::file_size(draft.path()) > 0;
  if (has_report) {
    fs::rename(draft.path(), report);
    print_result(fmt::format("wrote {0}; open it with ncu-ui {0}\n", shell_word(report)));
  }
  throw_if_interrupted();
  if (result.output.find("ERR_NVGPUCTRPERM") != std::string::npos)
    throw EnvironmentError(std::string(counters_forbidden));
  const Run run = fs::is_empty(run_file.path()) ? Run() : read_run(run_file.path());
  print_result(run_reasons(run));
  if (std::ranges::any_of(run.records, is_failure, &Record::status)) return exit_failure;
  if (!has_report) throw EnvironmentError("ncu wrote no report:\n" + result.output);
  return exit_success;
}

}  // namespace

Command add_profile(CLI::App& app) {
  auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(
      "profile", "Run each case once under Nsight Compute, and keep its report");
  options->suites.add_to(command);
  command.add_option("--device", options->device, "cuda[:N]")->capture_default_str();
  command.add_option("--out", options->out, "The .ncu-rep; by default a new one in this folder")
      ->type_name("FILE");
  command.add_option("ncu-options", options->for_ncu, "After --, these go to ncu");
  command.footer(
      "Example:\n  gpubench profile --suite matmul --variant tiled --set m=1024 -- --set full");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
