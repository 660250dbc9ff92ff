// Hidden commands, which only gpubench itself starts.
#include "run/worker.hpp"

#include "cli/commands.hpp"
#include "run/sanitizer.hpp"

namespace gpubench {
namespace {

template <class Source>
Command add_hidden(CLI::App& app, const char* name,
                   void (*body)(const Source&, const std::string& device)) {
  auto options = std::make_shared<std::pair<Source, std::string>>();
  CLI::App& command = *app.add_subcommand(name)->group("");
  command.add_option("source", options->first)->required();
  command.add_option("device", options->second);
  return {&command, [=] {
            body(options->first, options->second);
            return exit_success;
          }};
}

}  // namespace

Command add_worker(CLI::App& app) {
  return add_hidden<int>(app, "worker", [](const int& descriptor, const std::string& device) {
    serve(Channel(Descriptor(descriptor)), device);
  });
}

Command add_replay(CLI::App& app) { return add_hidden<fs::path>(app, "replay", replay); }

}  // namespace gpubench
