#include <fmt/format.h>

#include "cli/commands.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

ExitCode fail(ExitCode code, std::string_view message) {
  print_note(fmt::format("error: {}", message));
  return code;
}

ExitCode dispatch(int argc, char** argv) {
  CLI::App app("Is a kernel right, how long does it take, and how far is that from the roof?",
               "gpubench");
  app.set_version_flag("--version", "gpubench " GPUBENCH_VERSION);
  app.require_subcommand(0, 1);
  const std::array commands = {add_run(app),    add_list(app),    add_init(app),    add_check(app),
                               add_roofs(app),  add_profile(app), add_compare(app), add_export(app),
                               add_report(app), add_merge(app),   add_doctor(app),  add_worker(app),
                               add_replay(app)};
  app.footer("Example:\n  gpubench run --suite matmul\n\nEach command has its own --help.");

  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (!command.parser->get_group().empty()) names.push_back(command.parser->get_name());
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return static_cast<ExitCode>(app.exit(error));  // --help
    const auto chosen = app.get_subcommands();
    if (chosen.empty() && argv[1][0] != '-')
      throw InputError(unknown_name("command", argv[1], names));
    throw InputError(fmt::format("{}\n  see gpubench {}--help", error.what(),
                                 chosen.empty() ? "" : chosen[0]->get_name() + ' '));
  }
  for (const Command& command : commands) {
    if (command.parser->parsed()) return command.execute();
  }
  print_note(app.help());
  return exit_bad_input;
}

}  // namespace
}  // namespace gpubench

int main(int argc, char** argv) {
  using namespace gpubench;  // NOLINT(google-build-using-namespace)
  open_closed_streams();
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    return fail(exit_bad_input, error.what());
  } catch (const Interrupted& error) {
    return fail(exit_interrupted, error.what());
  } catch (const std::exception& error) {
    return fail(exit_broken_environment, error.what());
  }
}
