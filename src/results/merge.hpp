// Joins runs into one, such as the shards of a sweep.
#pragma once

#include "results/load.hpp"

namespace gpubench {

struct Merged {
  Run run;
  std::vector<std::string> missing;
  std::vector<std::string> doubled;  // the first of each is kept
};

// Throws InputError for runs that were measured in different ways.
Merged merge_runs(const LoadedRuns& parts);

}  // namespace gpubench
