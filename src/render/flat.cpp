#include "render/flat.hpp"

#include <fmt/compile.h>

#include "render/flat_table.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// A spreadsheet would run "=A1" as a formula, and turn "1e5" into a number and "3-4" into a date.
bool could_pass_for_a_value(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return false;
  if (text.find_first_of("=+-@", first) == first) return true;
  return text.find_first_of("0123456789.", first) == first &&
         text.find_first_not_of("0123456789.,:/+-eE% ") == std::string_view::npos;
}

std::string csv_text(const std::string& original) {
  std::string text = printable(original);
  if (could_pass_for_a_value(text)) text.insert(0, "'");
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string json_string(const std::string& text) { return dump(text); }

// A number gets the fewest digits that read back as the same number.
void append(std::string& out, const FlatCell& cell, std::string (*quote)(const std::string&),
            std::string_view nothing) {
  std::visit(
      [&]<class T>(const T& value) {
        if constexpr (std::same_as<T, std::monostate>) {
          out += nothing;
        } else if constexpr (std::same_as<T, std::string>) {
          out += quote(value);
        } else {
          fmt::format_to(std::back_inserter(out), FMT_COMPILE("{}"), value);
        }
      },
      cell);
}

std::size_t rows_in(const std::vector<FlatColumn>& table) {
  return table.empty() ? 0 : table.front().cells.size();
}

}  // namespace

std::string to_csv(const LoadedRuns& loaded) {
  const std::vector<FlatColumn> table = flatten(loaded);
  const auto separator = [&](const FlatColumn& column) {
    return &column == &table.back() ? '\n' : ',';
  };
  std::string text;
  for (const FlatColumn& column : table) text += csv_text(column.name) + separator(column);
  for (std::size_t row = 0; row < rows_in(table); ++row) {
    for (const FlatColumn& column : table) {
      append(text, column.cells[row], csv_text, "");
      text += separator(column);
    }
  }
  return text;
}

std::string to_flat_json(const LoadedRuns& loaded) {
  const std::vector<FlatColumn> table = flatten(loaded);
  std::vector<std::string> keys;
  for (const FlatColumn& column : table) {
    keys.push_back((keys.empty() ? "{" : ",") + json_string(column.name) + ':');
  }
  std::string text = "[";
  for (std::size_t row = 0; row < rows_in(table); ++row) {
    text += row == 0 ? "\n" : ",\n";
    for (std::size_t column = 0; column < table.size(); ++column) {
      append(text += keys[column], table[column].cells[row], json_string, "null");
    }
    text += '}';
  }
  text += "\n]\n";
  return text;
}

}  // namespace gpubench
