// A comparison for a terminal, a pull-request comment, or a program.
#pragma once

#include "results/compare.hpp"

namespace gpubench {

// Lists every regression, and of each other verdict only the first few cases unless `lists_all`.
std::string comparison_table(const Comparison& comparison, bool lists_all);

// Within GitHub's limit for a comment, however many cases there are.
std::string comparison_markdown(const Comparison& comparison);

std::string comparison_json(const Comparison& comparison);

}  // namespace gpubench
