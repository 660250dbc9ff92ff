// What `run` is told, and what follows from it before any work.
#pragma once

#include "cli/suite_options.hpp"
#include "run/device_run.hpp"

namespace gpubench {

struct RunOptions {
  SuiteOptions suites;
  std::vector<std::string> devices;
  std::string out;
  std::string shard;
  bool resume = false;
  RoofSource roofs = RoofSource::cached;
  Settings settings;

  void add_to(CLI::App& command);

  Shard chosen_shard() const;
  std::vector<std::string> chosen_devices() const;
  fs::path output_path() const;
};

}  // namespace gpubench
