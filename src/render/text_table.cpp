#include "render/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace gpubench {
namespace {

std::size_t width_of(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; });
}

std::string with_digits(double value, int significant) {
  const int leading =
      value == 0 ? 1 : static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
  return fmt::format("{:.{}f}", value, std::clamp(significant - leading, 0, 6));
}

}  // namespace

std::string text_table(const std::vector<Column>& columns, const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(columns.size());
  Row headings;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const Row& row : rows) widths[i] = std::max(widths[i], width_of(row.at(i)));
    if (widths[i] > 0) widths[i] = std::max(widths[i], width_of(columns[i].heading));
    headings.push_back(columns[i].heading);
  }
  std::string text;
  const auto add = [&](const Row& row) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      text +=
          "  " + (columns[i].align == Column::Align::left ? row[i] + padding : padding + row[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  };
  if (!rows.empty()) add(headings);
  std::ranges::for_each(rows, add);
  return printable(text);
}

std::string indented(std::string_view text, std::string_view prefix) {
  std::string result;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    result += fmt::format("{}{}\n", prefix, printable(line));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return result;
}

std::string format_time(std::optional<double> time_us) {
  if (!time_us) return "";
  if (*time_us < 0.05) return with_digits(*time_us * 1e3, 3) + " ns";  // from other tools' files
  if (*time_us < 100) return fmt::format("{:.2f} us", *time_us);
  if (*time_us < 1e3) return fmt::format("{:.1f} us", *time_us);
  if (*time_us < 1e6) return with_digits(*time_us / 1e3, 4) + " ms";
  return with_digits(*time_us / 1e6, 4) + " s";
}

std::string format_number(std::optional<double> value) {
  if (!value) return "";
  if (*value < 1e3 || *value > 1e18) return with_digits(*value, 3);
  return fmt::format("{}", fmt::group_digits(std::llround(*value)));
}

std::string format_percent(std::optional<double> fraction) {
  return fraction ? fmt::format("{:.1f}%", 100 * *fraction) : "";
}

}  // namespace gpubench
