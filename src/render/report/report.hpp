// Runs as a picture, or as a page that needs nothing but a browser.
#pragma once

#include "results/load.hpp"

namespace gpubench {

// Opens both kinds, and so tells a report that may be replaced from a file that may not.
inline constexpr std::string_view report_signature = "<!-- gpubench report -->\n";

// Throws InputError if the runs hold nothing that it could show.
std::string svg_report(const LoadedRuns& loaded);
std::string html_report(const LoadedRuns& loaded);

}  // namespace gpubench
