#include <fmt/format.h>

#include "cli/environment.hpp"
#include "cli/progress.hpp"
#include "cli/suite_options.hpp"
#include "measure/campaign.hpp"
#include "measure/roofs.hpp"
#include "measure/sanitizer.hpp"
#include "render/run_table.hpp"
#include "render/terminal_plot.hpp"
#include "results/run_file.hpp"

namespace gpubench {
namespace {

struct Options {
  SuiteOptions suites;
  std::string device;
  std::string out;
  RoofSource roofs = RoofSource::cached;
  Settings settings;
};

// One command for the first case that crashed on a GPU, since the crash itself does not say where.
std::string crash_advice(const Run& run, SuiteOptions same_case) {
  const auto crashed = std::ranges::find(run.records, Status::crashed, &Record::status);
  const DeviceInfo& device = run.devices.front();
  if (crashed == run.records.end() || device.backend != "cuda" || run.settings.sanitize) return "";
  same_case.selection = {{crashed->variant}, {}};
  for (const Bindings* values : {&crashed->shape, &crashed->knobs}) {
    for (const Binding& value : *values)
      same_case.selection.overrides.push_back(to_text(Bindings{value}));
  }
  std::string command = "gpubench run --sanitize --device " + device.id;
  for (const std::string& word : same_case.as_arguments()) command += ' ' + shell_word(word);
  return "to find the line that crashed:\n  " + printable(command) + '\n';
}

// Returns false if interrupted.
bool measure(const Options& options, const std::vector<Suite>& suites, RunWriter& writer) {
  const Settings& settings = options.settings;
  Bench bench(options.device, settings.timeout_seconds);
  const Plan plan = make_plan(suites, bench.device());
  if (plan.empty()) {
    throw InputError(
        fmt::format(R"(no shape applies to {}; see the shapes' "where")", bench.device().id));
  }
  if (settings.best) require_verifiable(plan);
  if (settings.sanitize) find_sanitizer(bench.device());

  StatusLine status;
  RoofSurvey roofs(bench, options.roofs, roofs_needed_by(plan, bench.device(), settings.counters),
                   [&](const std::string& roof) { status.show("measuring the roofs: " + roof); });
  if (!settings.budget_seconds) bench.compile_ahead(plan);
  roofs.finish();

  Run header{false, describe_environment(), settings, {bench.device()}, {}};
  for (const std::string& name : options.suites.names)
    header.settings.suites.push_back(fs::path(name).filename());
  writer.begin(header);
  Progress progress(plan, bench.device(), settings.budget_seconds);
  const Listener listener{[&](const Workload& workload, const Configuration& one) {
                            status.show(progress.starting(workload, one));
                          },
                          [&](const Record& record) {
                            writer.add(record);
                            progress.finished(record);
                          }};
  try {
    run_campaign(bench, plan, settings, listener);
    if (roofs.review(writer.records())) writer.replace_device(bench.device());
    return true;
  } catch (const Interrupted&) {
    return false;
  }
}

ExitCode execute(const Options& options) {
  const auto start = Clock::now();
  const std::vector<Suite> suites = options.suites.load();
  const fs::path out =
      options.out.empty() ? "results/" + options.suites.fresh_file_name() + ".json" : options.out;
  RunWriter writer(out);
  catch_interrupts();
  const Run& run = writer.finish(measure(options, suites, writer));
  if (run.records.empty()) throw Interrupted();

  const DeviceInfo& device = run.devices.front();
  print_result(fmt::format("{}; {} cache, {} load\n{}{}\n{}{}", describe_device(device),
                           name_of(run.settings.cache), name_of(run.settings.load), run_tables(run),
                           terminal_roofline(device, run.records),
                           run_summary(run) + crash_advice(run, options.suites), winners(run)));
  if (!writer.spares_earlier_run()) {
    fmt::print(stderr, "wrote {} after {:.1f} s{}\n", out.string(), seconds_since(start),
               run.complete ? "" : ", incomplete");
  }

  if (!run.complete) return exit_interrupted;
  for (const Record& record : run.records) {
    if (!record.notes.contains("no_counters")) continue;
    throw EnvironmentError("the times are kept, but there are no counters: " +
                           record.notes.at("no_counters"));
  }
  if (std::ranges::any_of(run.records, is_failure, &Record::status)) return exit_failure;
  if (std::ranges::none_of(run.records,
                           [](const Record& record) { return record.time_us.has_value(); })) {
    throw InputError("no case could run: " + run.records.front().reason.value_or(""));
  }
  return exit_success;
}

}  // namespace

Command add_run(CLI::App& app) {
  auto options = std::make_shared<Options>();
  Settings& settings = options->settings;
  CLI::App& command =
      *app.add_subcommand("run", "Verify and time a suite, and place it on the roofline");
  options->suites.add_to(command);
  add_device_option(command, options->device);
  command.add_option("--out", options->out, "The run file; by default a new one in results/")
      ->type_name("FILE");
  add_choice(command, "--cache", settings.cache, "Empty the cache before each sample, or leave it");
  add_choice(command, "--load", settings.load,
             "Rest between bursts, or run until the clock settles");
  add_choice(command, "--roofs", options->roofs,
             "Reuse the measured roofs, measure them again, or go without");
  const CLI::Range seconds(1e-3, 1e6, "SECONDS");
  command
      .add_option("--timeout", settings.timeout_seconds,
                  "The longest that one run of a variant may take")
      ->check(seconds)
      ->capture_default_str();
  CLI::Option* best =
      command.add_flag("--best", settings.best, "Race each variant's knobs to find the fastest");
  CLI::Option* budget = command
                            .add_option("--budget", settings.budget_seconds,
                                        "Search for this long instead of trying all")
                            ->check(seconds)
                            ->needs(best);
  command.add_option("--seed", settings.seed, "Of the search")
      ->needs(budget)
      ->capture_default_str();
  command.add_flag("--counters", settings.counters,
                   "Also read hardware counters, and diagnose each case");
  command.add_flag("--sanitize", settings.sanitize, "Also run each case under compute-sanitizer");
  command.footer(
      "Examples:\n  gpubench run --suite matmul\n"
      "  gpubench run --suite mine.json --set n=1024,2048 --best --out tuned.json");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
