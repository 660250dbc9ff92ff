// Each command adds itself to the command line, and returns what to do if it is chosen.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>

#include "support/error.hpp"
#include "support/reflection.hpp"
#include "support/streams.hpp"

namespace gpubench {

struct Command {
  CLI::App* parser;
  std::function<ExitCode()> execute;
};

Command add_run(CLI::App& app);
Command add_list(CLI::App& app);
Command add_check(CLI::App& app);
Command add_roofs(CLI::App& app);
Command add_compare(CLI::App& app);
Command add_export(CLI::App& app);
Command add_report(CLI::App& app);
Command add_init(CLI::App& app);
Command add_profile(CLI::App& app);
Command add_merge(CLI::App& app);
Command add_doctor(CLI::App& app);
Command add_worker(CLI::App& app);
Command add_replay(CLI::App& app);

// An option that takes one of an enum's names.
template <NamedEnum Enum>
CLI::Option* add_choice(CLI::App& command, const std::string& flag, Enum& target,
                        const std::string& help) {
  const auto assign = [&target](const std::string& name) {
    target = enum_named<Enum>(name).value_or(target);
  };
  return command.add_option_function<std::string>(flag, assign, help)
      ->check(CLI::IsMember(enum_names<Enum>()))
      ->default_str(name_of(target));
}

}  // namespace gpubench
