// Shares a case's time out among its source lines, and ranks them by what could be won.
#pragma once

#include "results/record.hpp"

namespace gpubench {

// Fills in what follows from each line's stalls and counts, and sorts the lines, worst first.
void rank_lines(Record& record);

}  // namespace gpubench
