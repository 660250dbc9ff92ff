// Columns of text for a terminal.
#pragma once

#include <string>
#include <vector>

namespace gpubench {

struct Column {
  enum class Align : bool { left, right };
  std::string heading;
  Align align = Align::right;
};
constexpr auto left = Column::Align::left;
using Row = std::vector<std::string>;

// Leaves out columns that are empty in every row.
std::string text_table(const std::vector<Column>& columns, const std::vector<Row>& rows);

// Each line of `text`, after `prefix`.
std::string indented(std::string_view text, std::string_view prefix);

}  // namespace gpubench
