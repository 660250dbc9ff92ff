// Runs as one rectangular table: a row for each record, and a column for each shape name and knob.
#pragma once

#include <span>

#include "results/run.hpp"

namespace gpubench {

std::string to_csv(std::span<const Run> runs);
std::string to_flat_json(std::span<const Run> runs);

}  // namespace gpubench
