#include "results/compare.hpp"

#include <fmt/format.h>

#include <cmath>
#include <future>

#include "cli/commands.hpp"
#include "render/comparison.hpp"
#include "results/load.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

enum class CompareFormat : std::uint8_t { table, markdown, json };
constexpr auto names_of(CompareFormat /*tag*/) { return std::array{"table", "markdown", "json"}; }

struct CompareOptions {
  std::string before;
  std::string after;
  double threshold_percent = 100 * default_threshold;
  CompareFormat format = CompareFormat::table;
  bool lists_all = false;
  bool allows_different = false;
  bool allows_incomplete = false;
};

LoadedRuns load_side(const std::string& path, const CompareOptions& options) {
  LoadedRuns side = load_runs({&path, 1});
  if (!options.allows_incomplete && !side.incomplete_files().empty()) {
    throw InputError(
        fmt::format("{}: the run is incomplete\n"
                    "  finish it with `gpubench run --resume`, or give --allow-incomplete",
                    join(side.incomplete_files())));
  }
  return side;
}

ExitCode execute(const CompareOptions& options) {
  if (!std::isfinite(options.threshold_percent) || options.threshold_percent < 0) {
    throw InputError("--threshold: give a percentage of 0 or more, as in --threshold 5");
  }
  auto loading = std::async(std::launch::async, load_side, options.after, options);
  const LoadedRuns before = load_side(options.before, options);
  const LoadedRuns after = loading.get();
  Comparison comparison = compare_runs(before.runs, after.runs, options.threshold_percent / 100);
  if (!options.allows_different && !comparison.differences.empty()) {
    throw InputError(
        fmt::format("the two sides were not measured alike\n  {}\n  measure the base again as the "
                    "new side was, or give --allow-different to compare them anyway",
                    join(comparison.differences, "\n  ")));
  }
  for (const LoadedRuns* side : {&before, &after}) {
    for (const std::string& file : side->incomplete_files()) {
      comparison.caveats.push_back(file + " is incomplete");
    }
  }
  switch (options.format) {
    case CompareFormat::table: print_result(comparison_table(comparison, options.lists_all)); break;
    case CompareFormat::markdown: print_result(comparison_markdown(comparison)); break;
    case CompareFormat::json: print_result(comparison_json(comparison)); break;
  }
  if (comparison.has_regression()) return exit_failure;
  return comparison.likely_regressions() > 0 ? exit_likely_regression : exit_success;
}

std::string without_percent_sign(std::string text) {
  if (text.size() > 1 && text.ends_with('%')) text.pop_back();
  return text;
}

}  // namespace

Command add_compare(CLI::App& app) {
  auto options = std::make_shared<CompareOptions>();
  CLI::App& command = *app.add_subcommand("compare", "Say what got faster, slower or broken");
  command
      .add_option("base", options->before,
                  "A run file, Google Benchmark or nvbench JSON, or a folder of them")
      ->type_name("RUN")
      ->required();
  command.add_option("new", options->after, "Likewise; repeats in a folder tighten the verdicts")
      ->type_name("RUN")
      ->required();
  command.add_option("--threshold", options->threshold_percent, "The least change that matters")
      ->transform(without_percent_sign)
      ->type_name("PERCENT")
      ->capture_default_str();
  add_choice(command, "--format", options->format, "What to write");
  command.add_flag("--all", options->lists_all, "List every case in the table");
  command.add_flag("--allow-different", options->allows_different,
                   "Compare across devices, cache states, flushes or loads");
  command.add_flag("--allow-incomplete", options->allows_incomplete,
                   "Accept a run that was interrupted");
  command.footer(
      "Exits with 1 if a case is slower, is missing, newly fails or is no longer verified; and "
      "with\n"
      "4 if one is likely slower, but the runs are too few or too noisy to decide it.\n\n"
      "Examples:\n  gpubench compare before.json after.json\n"
      "  gpubench compare base/ new/ --threshold 5 --format markdown > comment.md");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
