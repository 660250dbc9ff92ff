#include <fmt/format.h>

#include "cli/commands.hpp"
#include "render/flat.hpp"
#include "render/google_benchmark.hpp"
#include "render/run_markdown.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

enum class ExportFormat : std::uint8_t { csv, json, markdown, gbench };
constexpr auto names_of(ExportFormat /*tag*/) {
  return std::array{"csv", "json", "markdown", "gbench"};
}

struct ExportOptions {
  std::vector<std::string> runs;
  ExportFormat format = ExportFormat::csv;
};

ExitCode execute(const ExportOptions& options) {
  const LoadedRuns loaded = load_runs(options.runs);
  for (const std::string& file : loaded.incomplete_files()) {
    print_note(fmt::format("warning: {} is incomplete; `gpubench run --resume` finishes it", file));
  }
  switch (options.format) {
    case ExportFormat::csv: print_result(to_csv(loaded)); break;
    case ExportFormat::json: print_result(to_flat_json(loaded)); break;
    case ExportFormat::markdown: print_result(to_markdown(loaded)); break;
    case ExportFormat::gbench: print_result(to_google_benchmark(loaded.runs)); break;
  }
  return exit_success;
}

}  // namespace

Command add_export(CLI::App& app) {
  auto options = std::make_shared<ExportOptions>();
  CLI::App& command = *app.add_subcommand("export", "Write runs as a table, one row a record");
  command
      .add_option("runs", options->runs,
                  "Run files, Google Benchmark or nvbench JSON, or folders of them")
      ->type_name("RUN")
      ->required();
  add_choice(command, "--format", options->format, "What to write");
  command.footer("Example:\n  gpubench export results/h100/matmul.json --format csv > matmul.csv");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
