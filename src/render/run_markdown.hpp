// Runs as Markdown, for a README or a pull request: one table for each problem on each device.
#pragma once

#include "results/load.hpp"

namespace gpubench {

std::string to_markdown(const LoadedRuns& loaded);

}  // namespace gpubench
