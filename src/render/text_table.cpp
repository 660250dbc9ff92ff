#include "render/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace gpubench {
namespace {

std::size_t characters_in(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; });
}

}  // namespace

std::string text_table(const std::vector<Column>& columns, const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(columns.size());
  Row headings;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const Row& row : rows) widths[i] = std::max(widths[i], characters_in(row.at(i)));
    if (widths[i] > 0) widths[i] = std::max(widths[i], characters_in(columns[i].heading));
    headings.push_back(columns[i].heading);
  }
  std::string text;
  const auto add = [&](const Row& row) {
    const std::size_t start = text.size();
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - characters_in(row[i]), ' ');
      text +=
          "  " + (columns[i].align == Column::Align::left ? row[i] + padding : padding + row[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    std::ranges::replace(std::span(text).subspan(start), '\n', ' ');  // a name must not forge a row
    text += '\n';
  };
  if (!rows.empty()) add(headings);
  std::ranges::for_each(rows, add);
  return printable(text);
}

std::string indented(std::string_view text, std::string_view prefix) {
  std::string result;
  for (const std::string& line : split(text, '\n'))
    result += fmt::format("{}{}\n", prefix, printable(line));
  return result;
}

}  // namespace gpubench
