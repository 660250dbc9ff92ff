#include "cli/commands.hpp"
#include "render/flat.hpp"
#include "results/load.hpp"

namespace gpubench {
namespace {

enum class Format : std::uint8_t { csv, json };
constexpr auto names_of(Format /*tag*/) { return std::array{"csv", "json"}; }

struct Options {
  std::vector<std::string> runs;
  Format format = Format::csv;
};

ExitCode execute(const Options& options) {
  const std::vector<Run> runs = load_runs(options.runs).runs;
  print_result(options.format == Format::csv ? to_csv(runs) : to_flat_json(runs));
  return exit_success;
}

}  // namespace

Command add_export(CLI::App& app) {
  auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("export", "Write runs as a table, one row a record");
  command.add_option("runs", options->runs, "Run files")->required();
  add_choice(command, "--format", options->format, "What to write");
  command.footer("Example:\n  gpubench export results/h100/matmul.json --format csv > matmul.csv");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
