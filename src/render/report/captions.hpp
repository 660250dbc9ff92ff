// The text above and below a chart.
#pragma once

#include "render/report/svg.hpp"

namespace gpubench {

inline constexpr double longest_label = 220;
inline constexpr double page_margin = 16;

Drawing heading(double width, std::string_view title, std::string_view subtitle);
Drawing footnote(double width, std::string_view text);

struct LegendEntry {
  std::string symbol;  // drawn around the origin
  std::string text;
};
LegendEntry legend_entry(std::size_t style, std::string text);
Drawing legend(double width, std::span<const LegendEntry> entries);

}  // namespace gpubench
