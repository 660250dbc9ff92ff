#include "render/report/report.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct ReportOptions {
  std::vector<std::string> runs;
  fs::path out;
};

// Where the report may go: a new file, an empty one, or an earlier report.
fs::path checked_destination(const fs::path& out) {
  const auto refuse = [&](std::string_view cause, std::string_view remedy = "another file") {
    throw InputError(
        fmt::format("cannot write {}: {}\n  give --out {}", out.string(), cause, remedy));
  };
  if (out.extension() != ".html" && out.extension() != ".svg")
    refuse("its ending names no kind of report", "FILE.html for a page, or FILE.svg for a picture");
  std::error_code error;
  fs::path path = fs::weakly_canonical(fs::absolute(out), error);
  if (!error) fs::create_directories(path.parent_path(), error);
  if (error) refuse(error.message());
  if (!fs::exists(path)) return path;
  if (!fs::is_regular_file(path)) refuse("it is not a plain file");
  if (!fs::is_empty(path) && !opening_of(path).starts_with(report_signature))
    refuse("it holds something other than a report");
  return path;
}

ExitCode execute(const ReportOptions& options) {
  const LoadedRuns loaded = load_runs(options.runs);
  const fs::path path = checked_destination(options.out);
  for (const std::string& file : loaded.incomplete_files())
    print_note(fmt::format("note: {} is unfinished; showing the cases it has", file));
  replace_file(path, options.out.extension() == ".svg" ? svg_report(loaded) : html_report(loaded));
  print_note(
      fmt::format("wrote {} from {}", options.out.string(), counted(loaded.runs.size(), "run")));
  return exit_success;
}

}  // namespace

Command add_report(CLI::App& app) {
  auto options = std::make_shared<ReportOptions>();
  CLI::App& command = *app.add_subcommand("report", "Draw runs as an SVG roofline or an HTML page");
  command.add_option("runs", options->runs, "Run files or folders; of two, the base comes first")
      ->required();
  command.add_option("--out", options->out, "FILE.svg or FILE.html")->required();
  command.footer(
      "Examples:\n"
      "  gpubench report results/h100 --out roofline.svg\n"
      "  gpubench report before.json after.json --out report.html");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
