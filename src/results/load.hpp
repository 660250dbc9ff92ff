// Results from any file that gpubench reads: its own runs and journals, Google Benchmark's JSON,
// and nvbench's.
#pragma once

#include "results/run.hpp"
#include "support/files.hpp"

namespace gpubench {

// Another tool's run names it in environment["imported_from"], and its times are `unverified`.
// The caller must check `complete`.
Run load_run(const fs::path& path);

struct LoadedRuns {
  std::vector<std::string> files;
  std::vector<Run> runs;  // one for each file

  std::vector<std::string> incomplete_files() const;
};

// A folder stands for the .json files and journals directly inside it.
LoadedRuns load_runs(std::span<const std::string> paths);

}  // namespace gpubench
