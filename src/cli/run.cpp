#include <fmt/format.h>

#include "backend/backend.hpp"
#include "cli/environment.hpp"
#include "cli/run_options.hpp"
#include "cli/status_line.hpp"
#include "render/run_table.hpp"
#include "render/terminal_plot.hpp"
#include "results/run_file.hpp"
#include "run/device_processes.hpp"
#include "run/resume.hpp"

namespace gpubench {
namespace {

Run header_for(const RunOptions& options, const Assignment& assignment, std::size_t device_count) {
  Run header{
      false, describe_environment(), options.settings, std::vector<DeviceInfo>(device_count), {}};
  for (const std::string& name : options.suites.names)
    header.settings.suites.push_back(fs::path(name).filename());
  header.environment["inputs"] = digest_of_inputs(assignment.suites);
  const std::vector<std::string> selection =
      SuiteOptions{{}, options.suites.selection}.as_arguments();
  if (!selection.empty()) header.environment["selection"] = join(selection, " ");
  if (!options.shard.empty()) header.environment["shard"] = to_text(assignment.shard);
  return header;
}

void refuse_another_shards_file(const RunWriter& writer, const Run& header) {
  if (!header.environment.contains("shard")) return;
  Run earlier = writer.earlier().value_or(header);
  const std::string& theirs = earlier.environment["shard"];
  if (theirs.empty() || theirs == header.environment.at("shard")) return;
  throw InputError(fmt::format("that file holds shard {}; give each shard its own --out", theirs));
}

// Returns false if interrupted.
bool measure(const RunOptions& options, Assignment assignment, RunWriter& writer) {
  const std::vector<std::string> devices = options.chosen_devices();
  const Run header = header_for(options, assignment, devices.size());
  refuse_another_shards_file(writer, header);
  if (options.resume) assignment.earlier = writer.earlier();
  if (assignment.earlier) require_same_job(*assignment.earlier, header);
  writer.begin(assignment.earlier.value_or(header));

  StatusLine status;
  try {
    run_on_devices(
        assignment, devices,
        {[&](std::size_t index, const DeviceInfo& device) { writer.set_device(index, device); },
         [&](const Record& record) { writer.add(record); },
         [&](const std::string& text) { status.show(text); }});
    return true;
  } catch (const Interrupted&) {
    return false;
  }
}

// One command for the first case that crashed on a GPU, since the crash itself does not say where.
std::string crash_advice(const Run& run, SuiteOptions same_case) {
  const auto crashed = std::ranges::find(run.records, Status::crashed, &Record::status);
  if (crashed == run.records.end()) return "";
  const DeviceInfo& device = run.devices.at(crashed->device);
  if (!backend_named(device.backend).sanitizer || run.settings.sanitize) return "";
  same_case.selection = {{crashed->variant}, {}};
  for (const Bindings* values : {&crashed->shape, &crashed->knobs}) {
    for (const Binding& value : *values)
      same_case.selection.overrides.push_back(to_text(Bindings{value}));
  }
  std::string command = "gpubench run --sanitize --device " + device.id;
  for (const std::string& word : same_case.as_arguments()) command += ' ' + shell_word(word);
  return "to find the line that crashed:\n  " + printable(command) + '\n';
}

void print_run(const Run& run, const SuiteOptions& suites) {
  std::string text;
  for (const DeviceInfo& device : run.devices) {
    text += fmt::format("{}; {} cache, {} load\n", describe_device(device),
                        name_of(run.settings.cache), name_of(run.settings.load));
  }
  text += run_tables(run);
  if (run.devices.size() == 1 && !run.records.empty())
    text += terminal_roofline(run.devices.front(), run.records);
  print_result(text + '\n' + run_summary(run) + crash_advice(run, suites) + winners(run));
}

// A shard's share may be empty, or all skipped; a launcher would stop the others if it failed.
bool ran_nothing(const Run& run) {
  return !run.environment.contains("shard") && is_all_skipped(run);
}

ExitCode exit_code_of(const Run& run) {
  if (!run.complete) return exit_interrupted;
  for (const Record& record : run.records) {
    if (record.inspection_error)
      throw EnvironmentError("the times are kept, but " + *record.inspection_error);
  }
  if (std::ranges::any_of(run.records, is_failure, &Record::status)) return exit_failure;
  if (ran_nothing(run)) {
    throw InputError("no case could run: " + run.records.front().reason.value_or(""));
  }
  return exit_success;
}

ExitCode execute(const RunOptions& options) {
  const auto start = Clock::now();
  Assignment assignment{
      options.suites.load(), options.settings, options.roofs, options.chosen_shard(), {}};
  const fs::path out = options.output_path();
  RunWriter writer(out);
  catch_interrupts();
  const Run& run = writer.finish(measure(options, std::move(assignment), writer));
  if (run.records.empty() && !run.complete) throw Interrupted();

  print_run(run, options.suites);
  if (options.out.empty() && run.complete && ran_nothing(run)) {
    fs::remove(out);  // nobody asked for it, and it would only litter results/
  } else if (!writer.spares_earlier_run()) {
    print_note(fmt::format("wrote {} after {:.1f} s{}", out.string(), seconds_since(start),
                           run.complete ? "" : ", incomplete; --resume finishes it"));
  }
  return exit_code_of(run);
}

}  // namespace

Command add_run(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  CLI::App& command =
      *app.add_subcommand("run", "Verify and time a suite, and place it on the roofline");
  options->add_to(command);
  command.footer(
      "Examples:\n  gpubench run --suite matmul\n"
      "  gpubench run --suite mine.json --set n=1024,2048 --best --out tuned.json");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
