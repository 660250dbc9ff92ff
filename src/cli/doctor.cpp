#include "backend/backend.hpp"
#include "backend/checkup.hpp"
#include "cli/suite_options.hpp"
#include "render/run_table.hpp"
#include "render/text_table.hpp"
#include "run/case_runner.hpp"

namespace gpubench {
namespace {

struct DoctorOptions {
  std::string device;
  bool json = false;
};

// By the same path as any run.
Finding try_a_kernel(const std::string& device_choice) {
  try {
    std::vector<Suite> suites = load_suites("transpose");
    narrow(suites, {{"coalesced"}, {"m=33", "n=65", "TILE=32"}});
    CaseRunner runner(device_choice, 20);
    const Plan plan = make_plan(suites, runner.device());
    const auto [record, failed_reference] =
        runner.measure(plan.front(), plan.front().cases.front(), {});
    const auto failure = failed_reference.value_or(record).reason;
    return {"kernel", failure ? Health::fault : Health::ok,
            failure.value_or("one was run and verified on " + runner.device().id)};
  } catch (const EnvironmentError& error) {
    return {"kernel", Health::fault, error.what()};
  }
}

Checkup check_up_on_all() {
  Checkup all;
  for (const Backend& backend : backends()) {
    const Discovery discovery = backend.discover();
    for (const DeviceInfo& device : discovery.devices)
      all.findings.push_back({"device", Health::ok, describe_device(device)});
    const auto [findings, facts] = backend.check_up(discovery);
    std::ranges::copy(findings, std::back_inserter(all.findings));
    Json& own = all.facts[backend.traits.name] = facts;
    own["devices"] = discovery.devices;
  }
  return all;
}

std::string as_text(std::span<const Finding> findings) {
  const std::string margin(27, ' ');
  std::string text;
  for (const auto& [topic, health, words] : findings) {
    text += fmt::format("{:<7}{:<20}{}", name_of(health), topic,
                        indented(words, margin).substr(margin.size()));
  }
  return text;
}

ExitCode execute(const DoctorOptions& options) {
  const Finding trial = try_a_kernel(options.device);  // it forks, so before any driver starts
  auto [findings, facts] = check_up_on_all();
  findings.push_back(trial);
  const Json report = {{"gpubench", GPUBENCH_VERSION}, {"findings", findings}, {"machine", facts}};
  print_result(options.json ? dump(report, 2) + '\n' : as_text(findings));
  return std::ranges::count(findings, Health::fault, &Finding::health) > 0 ? exit_broken_environment
                                                                           : exit_success;
}

}  // namespace

Command add_doctor(CLI::App& app) {
  auto options = std::make_shared<DoctorOptions>();
  CLI::App& command =
      *app.add_subcommand("doctor", "Find out why a GPU does not work, and what to do");
  add_device_option(command, options->device);
  command.add_flag("--json", options->json, "With all that was found, for a bug report");
  command.footer("Example:\n  gpubench doctor --json > machine.json");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
