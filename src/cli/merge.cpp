#include "results/merge.hpp"

#include <fmt/format.h>

#include <ranges>

#include "cli/commands.hpp"
#include "render/run_table.hpp"
#include "results/run_file.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct MergeOptions {
  std::vector<std::string> runs;
  std::string out;
};

ExitCode execute(const MergeOptions& options) {
  const LoadedRuns parts = load_runs(options.runs);
  for (const std::string& file : parts.files) {
    std::error_code absent;
    if (fs::equivalent(file, options.out, absent))
      throw InputError(file + " is also one of the runs; give --out another file");
  }
  Merged merged = merge_runs(parts);
  const bool is_complete = merged.run.complete;
  RunWriter writer(options.out);
  writer.begin(std::move(merged.run));
  const Run& run = writer.finish(is_complete);

  std::string text = run_summary(run);
  for (const std::string& what : merged.missing) text += "missing: " + what + '\n';
  constexpr std::size_t most_named = 20;
  for (const std::string& what : merged.doubled | std::views::take(most_named))
    text += "doubled: " + what + "; the first is kept\n";
  if (merged.doubled.size() > most_named)
    text += fmt::format("doubled: and {} more\n", merged.doubled.size() - most_named);
  print_result(printable(text));
  if (!writer.spares_earlier_run())
    print_note(fmt::format("wrote {}{}", options.out, is_complete ? "" : ", incomplete"));
  return is_complete && merged.doubled.empty() ? exit_success : exit_failure;
}

}  // namespace

Command add_merge(CLI::App& app) {
  auto options = std::make_shared<MergeOptions>();
  CLI::App& command =
      *app.add_subcommand("merge", "Join runs, and name what is missing or doubled");
  command.add_option("runs", options->runs, "Run files, or folders of them")->required();
  command.add_option("--out", options->out, "The joined run")->type_name("FILE")->required();
  command.footer("Example:\n  gpubench merge sweep.shard-*.json --out sweep.json");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
