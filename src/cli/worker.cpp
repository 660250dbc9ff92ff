#include "measure/worker.hpp"

#include "cli/commands.hpp"

namespace gpubench {

// Hidden: only a supervisor starts it.
Command add_worker(CLI::App& app) {
  auto options = std::make_shared<std::pair<int, std::string>>();
  CLI::App& command = *app.add_subcommand("worker")->group("");
  command.add_option("descriptor", options->first)->required();
  command.add_option("device", options->second);
  return {&command, [options] {
            serve(Channel(Descriptor(options->first)), options->second);
            return exit_success;
          }};
}

}  // namespace gpubench
