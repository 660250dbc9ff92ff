// Fills and checks arrays in the host's memory, on every core.
#pragma once

#include "backend/harness/binades.hpp"
#include "backend/harness/discrepancy.hpp"

namespace gpubench::cpu {

// Below this many elements, waking the threads costs more than they save.
constexpr Index worth_threads = 1 << 16;

void fill_elements(const Array& target, const Contents& contents);
BinadeCounts binades_in(const Array& array);
Discrepancy compare_elements(const Array& actual, const Contents& expected,
                             const Tolerance& tolerance);

}  // namespace gpubench::cpu
