#include "render/report/captions.hpp"

#include <fmt/format.h>

namespace gpubench {

Drawing heading(double width, std::string_view title, std::string_view subtitle) {
  constexpr double title_widening = 1.4;
  const double room = width - 2 * page_margin;
  return {svg_text({page_margin, 22}, shortened(title, room / title_widening), "title") +
              svg_text({page_margin, 42}, shortened(subtitle, room), "muted"),
          54};
}

Drawing footnote(double width, std::string_view text) {
  if (text.empty()) return {};
  return {svg_text({page_margin, 10}, shortened(text, width - 2 * page_margin), "muted"), 26};
}

LegendEntry legend_entry(std::size_t style, std::string text) {
  return {svg_group(colour_class(style), svg_marker({}, style, 4.5)), std::move(text)};
}

Drawing legend(double width, std::span<const LegendEntry> entries) {
  constexpr double row_height = 19;
  constexpr std::size_t most_entries = 24;
  Drawing drawing;
  Point at{page_margin, row_height / 2};
  const auto add = [&](const std::string& symbol, const std::string& text) {
    const double needed = 18 + text_width(text);
    if (at.x + needed > width - page_margin) at = {page_margin, at.y + row_height};
    drawing.elements += fmt::format("<g transform=\"translate({:.1f} {:.1f})\">{}{}</g>\n",
                                    at.x + 6, at.y, symbol, svg_text({11, 0}, text, ""));
    drawing.height = at.y + row_height / 2;
    at.x += needed + 14;
  };
  for (const auto& [symbol, text] : entries.first(std::min(entries.size(), most_entries)))
    add(symbol, shortened(text, longest_label));
  if (entries.size() > most_entries)
    add("", fmt::format("and {} more", entries.size() - most_entries));
  return drawing;
}

}  // namespace gpubench
