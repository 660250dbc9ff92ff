// What the page's scripts know of the runs. Figures arrive as text, so that a time reads the same
// in the page as in a terminal.
#pragma once

#include "render/report/sheet.hpp"
#include "results/load.hpp"

namespace gpubench {

// JSON that is safe inside a <script> element. page.js describes it.
std::string page_data(const LoadedRuns& loaded, std::span<const Sheet> sheets);

}  // namespace gpubench
