// What stands beneath a shape's times: what the hardware counted, and each case's diagnosis and
// lines.
#pragma once

#include "results/run.hpp"

namespace gpubench {

std::string counters_table(const RecordGroup& shown);
std::string diagnoses(const RecordGroup& shown);
std::string worst_lines(const RecordGroup& shown);

}  // namespace gpubench
