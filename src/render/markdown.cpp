#include "render/markdown.hpp"

#include <cctype>

#include "support/text.hpp"

namespace gpubench {

std::string markdown_code(std::string_view text) {
  if (text.empty()) return "";
  std::size_t backticks = 0;
  std::size_t longest = 0;
  std::string line;
  for (const char c : printable(text)) {
    backticks = c == '`' ? backticks + 1 : 0;
    longest = std::max(longest, backticks);
    line += c == '\n' ? ' ' : c;
  }
  const std::string fence(longest + 1, '`');
  const std::string padding = longest > 0 ? " " : "";
  return fence + padding + line + padding + fence;
}

std::string markdown_text(std::string_view text) {
  const bool is_plain = std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || contains(std::string_view(" ,;=-()"), c);
  });
  return is_plain ? std::string(text) : markdown_code(text);
}

std::string markdown_table(const std::vector<Column>& columns, const std::vector<Row>& rows) {
  if (rows.empty()) return "";
  std::vector<std::size_t> used;
  Row headings;
  Row rules;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (std::ranges::any_of(rows, [&](const Row& row) { return !row.at(i).empty(); })) {
      used.push_back(i);
    }
    headings.push_back(columns[i].heading);
    rules.emplace_back(columns[i].align == Column::Align::left ? "---" : "--:");
  }
  std::string text;
  const auto add = [&](const Row& row) {
    for (const std::size_t i : used) {
      text += "| ";
      for (const char c : row[i]) {
        if (c == '|') text += '\\';  // it would end the cell, even inside code
        text += c;
      }
      text += ' ';
    }
    text += "|\n";
  };
  add(headings);
  add(rules);
  std::ranges::for_each(rows, add);
  return text;
}

}  // namespace gpubench
