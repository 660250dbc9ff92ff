// Runs as one rectangular table: a row for each record, and a column for each shape name and knob.
#pragma once

#include "results/load.hpp"

namespace gpubench {

std::string to_csv(const LoadedRuns& loaded);
std::string to_flat_json(const LoadedRuns& loaded);

}  // namespace gpubench
