// The options by which several commands choose their cases and their device.
#pragma once

#include "cli/commands.hpp"
#include "suite/plan.hpp"

namespace gpubench {

struct SuiteOptions {
  std::vector<std::string> names;
  Selection selection;

  void add_to(CLI::App& command) {
    command
        .add_option("--suite", names, "A built-in suite, `all`, or a suite file; may be repeated")
        ->type_name("NAME|FILE")
        ->required();
    command.add_option("--variant", selection.variants, "Only these variants")
        ->type_name("A,B")
        ->delimiter(',');
    command
        .add_option("--set", selection.overrides,
                    "Replace the values of a size or a knob; may be repeated")
        ->type_name("n=1024,2048");
  }

  std::vector<Suite> load() const {
    std::vector<Suite> suites;
    for (const std::string& name : names)
      std::ranges::move(load_suites(name), std::back_inserter(suites));
    narrow(suites, selection);
    return suites;
  }
};

inline void add_device_option(CLI::App& command, std::string& device) {
  command.add_option("--device", device,
                     "cpu or cuda[:N]; by default the first GPU, or the CPU if there is none");
}

}  // namespace gpubench
