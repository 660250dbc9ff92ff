#include "run/roofs.hpp"

#include "cli/status_line.hpp"
#include "cli/suite_options.hpp"
#include "render/run_table.hpp"
#include "render/terminal_plot.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

struct RoofsOptions {
  std::string device;
  bool fresh = false;
  bool json = false;
};

DeviceInfo measured_device(const RoofsOptions& options) {
  CaseRunner runner(options.device, Settings().timeout_seconds);
  StatusLine status;
  RoofSurvey(runner, options.fresh ? RoofSource::fresh : RoofSource::cached, every_roof(),
             [&](const std::string& roof) { status.show("measuring the roofs: " + roof); })
      .finish();
  return runner.device();
}

ExitCode execute(const RoofsOptions& options) {
  catch_interrupts();
  const DeviceInfo device = measured_device(options);
  if (device.roofs.compute_gflops.empty())
    throw EnvironmentError("no roof could be measured on " + device.id);
  print_result(options.json ? dump(device, 2) + '\n'
                            : describe_device(device) + "\n\n" + roofs_table(device) + '\n' +
                                  attainable_table(device) + terminal_roofline(device, {}));
  return exit_success;
}

}  // namespace

Command add_roofs(CLI::App& app) {
  auto options = std::make_shared<RoofsOptions>();
  CLI::App& command =
      *app.add_subcommand("roofs", "Measure and draw a device's bandwidths and arithmetic rates");
  add_device_option(command, options->device);
  command.add_flag("--fresh", options->fresh, "Measure again, even those that are cached");
  command.add_flag("--json", options->json, "Print the device as a run file describes it");
  command.footer("Example:\n  gpubench roofs --fresh");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
