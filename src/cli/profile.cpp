#include <fmt/format.h>

#include "backend/backend.hpp"
#include "cli/suite_options.hpp"
#include "render/run_table.hpp"
#include "results/run_file.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct ProfileOptions {
  SuiteOptions suites;
  std::string device = backend_traits().front().name;
  std::string out;
  Words for_the_tool;
};

const Profiler& profiler_for(const std::string& device) {
  const auto& profiler = backend_named(device.substr(0, device.find(':'))).profiler;
  if (profiler) return *profiler;
  throw InputError(fmt::format(
      "--device {}: gpubench knows no profiler for it\n  wrap `gpubench run` in your own", device));
}

fs::path report_path(const ProfileOptions& options, const std::string& suffix) {
  if (options.out.empty()) return options.suites.fresh_file_name() + suffix;
  return options.out.ends_with(suffix) ? options.out : options.out + suffix;
}

ExitCode execute(const ProfileOptions& options) {
  options.suites.load();  // a bad suite is refused before the profiler starts
  const Profiler& profiler = profiler_for(options.device);
  const fs::path report = report_path(options, profiler.report_suffix);
  // Beside the report, so that an earlier one stays until there is a new one.
  const TemporaryFile draft(report, profiler.report_suffix);
  const TemporaryFile run_file(".json");
  Words program = {own_executable(), "run",   "--device",     options.device,
                   "--roofs=none",   "--out", run_file.path()};
  std::ranges::move(options.suites.as_arguments(), std::back_inserter(program));

  catch_interrupts();
  const std::string output = profiler.watch(program, options.for_the_tool, draft.path());
  const bool has_report = fs::exists(draft.path()) && fs::file_size(draft.path()) > 0;
  if (has_report) {
    fs::rename(draft.path(), report);
    print_result(
        fmt::format("wrote {0}; open it with {1} {0}\n", shell_word(report), profiler.viewer));
  }
  throw_if_interrupted();
  const Run run = fs::is_empty(run_file.path()) ? Run() : read_run(run_file.path());
  print_result(run_reasons(run));
  if (std::ranges::any_of(run.records, is_failure, &Record::status)) return exit_failure;
  if (!has_report) throw EnvironmentError("the profiler wrote no report:\n" + output);
  return exit_success;
}

}  // namespace

Command add_profile(CLI::App& app) {
  auto options = std::make_shared<ProfileOptions>();
  CLI::App& command = *app.add_subcommand(
      "profile", "Run each case once under Nsight Compute, and keep its report");
  options->suites.add_to(command);
  // An option that takes any number of words would swallow the `--` as their end.
  for (CLI::Option* option : command.get_options()) option->allow_extra_args(false);
  command.add_option("--device", options->device, "cuda[:N]")->capture_default_str();
  command.add_option("--out", options->out, "The .ncu-rep; by default a new one in this folder")
      ->type_name("FILE");
  command.add_option("ncu-options", options->for_the_tool, "After --, these go to ncu");
  command.footer(
      "Example:\n  gpubench profile --suite matmul --variant tiled --set m=1024 -- --set full");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
