// Columns of text for a terminal, and numbers as people read them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gpubench {

struct Column {
  enum class Align : bool { left, right };
  std::string heading;
  Align align = Align::right;
};
using Row = std::vector<std::string>;

// Leaves out columns that are empty in every row.
std::string text_table(const std::vector<Column>& columns, const std::vector<Row>& rows);

// Each line of `text`, after `prefix`.
std::string indented(std::string_view text, std::string_view prefix);

// These give "" for nothing.
std::string format_time(std::optional<double> time_us);  // "41.7 us", "2.64 ms"
std::string format_number(std::optional<double> value);  // "0.167", "41.7", "52,100"
std::string format_percent(std::optional<double> fraction);

}  // namespace gpubench
