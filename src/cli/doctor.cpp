#include "cli/suite_options.hpp"
#include "doctor/findings.hpp"
#include "render/text_table.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

struct Options {
  std::string device;
  bool json = false;
};

std::string as_text(std::span<const Finding> findings) {
  const std::string margin(27, ' ');
  std::string text;
  for (const auto& [topic, health, words] : findings) {
    text += fmt::format("{:<7}{:<20}{}", name_of(health), topic,
                        indented(words, margin).substr(margin.size()));
  }
  return text;
}

ExitCode execute(const Options& options) {
  const Machine machine = examine_machine(options.device);
  const std::vector<Finding> findings = findings_on(machine);
  const Json report = {
      {"gpubench", GPUBENCH_VERSION}, {"findings", findings}, {"machine", machine}};
  print_result(options.json ? dump(report, 2) + '\n' : as_text(findings));
  return std::ranges::count(findings, Health::fault, &Finding::health) > 0 ? exit_broken_environment
                                                                           : exit_success;
}

}  // namespace

Command add_doctor(CLI::App& app) {
  auto options = std::make_shared<Options>();
  CLI::App& command =
      *app.add_subcommand("doctor", "Find out why a GPU does not work, and what to do");
  add_device_option(command, options->device);
  command.add_flag("--json", options->json, "With all that was found, for a bug report");
  command.footer("Example:\n  gpubench doctor --json > machine.json");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
