#include "backend/backend.hpp"
#include "cli/commands.hpp"
#include "render/run_table.hpp"
#include "render/text_table.hpp"
#include "suite/suite.hpp"

namespace gpubench {
namespace {

struct ListOptions {
  std::string what;
  std::string suite = "all";
};

std::string list_suites(const std::vector<Suite>& suites) {
  std::vector<Row> rows;
  for (const Suite& suite : suites)
    rows.push_back({suite.problem.name, join(suite.shapes.names()), suite.description});
  return text_table({{"suite", left}, {"sizes", left}, {"", left}}, rows);
}

std::string list_variants(const std::vector<Suite>& suites) {
  std::vector<Row> rows;
  for (const Suite& suite : suites) {
    for (const Variant& variant : suite.variants) {
      rows.push_back({suite.problem.name, variant.name,
                      variant.backend.empty() ? "any" : variant.backend,
                      variant.vendor ? "(the vendor's library)" : join(variant.knobs.names())});
    }
  }
  return text_table({{"suite", left}, {"variant", left}, {"device", left}, {"knobs", left}}, rows);
}

std::string list_devices() {
  std::string text;
  for (const Backend& backend : backends()) {
    const Discovery found = backend.discover();
    for (const DeviceInfo& device : found.devices) text += describe_device(device) + '\n';
    if (found.devices.empty()) text += backend.traits.name + ": " + found.why_none + '\n';
  }
  return indented(text, "  ");
}

ExitCode execute(const ListOptions& options) {
  const auto wants = [&](std::string_view what) {
    return options.what.empty() || options.what == what;
  };
  const std::vector<Suite> suites = load_suites(options.suite);
  std::vector<std::string> sections;
  if (wants("suites")) sections.push_back(list_suites(suites));
  if (wants("variants")) sections.push_back(list_variants(suites));
  if (wants("devices")) sections.push_back(list_devices());
  print_result(join(sections, "\n"));
  return exit_success;
}

}  // namespace

Command add_list(CLI::App& app) {
  auto options = std::make_shared<ListOptions>();
  CLI::App& command = *app.add_subcommand("list", "List suites, variants and devices");
  command.add_option("what", options->what, "Only one of the lists")
      ->check(CLI::IsMember({"suites", "variants", "devices"}));
  command.add_option("--suite", options->suite, "Only this suite")->type_name("NAME|FILE");
  command.footer("Example:\n  gpubench list variants --suite matmul");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
