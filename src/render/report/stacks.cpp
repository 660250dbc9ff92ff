#include "render/report/stacks.hpp"

#include <algorithm>

namespace gpubench {
namespace {

constexpr double column_width = 6;
constexpr double row_height = text_height + 2;

bool is_crowded(const Stack& column) {
  for (std::size_t i = 2; i < column.size(); ++i) {
    if (column[i].point.y - column[i - 2].point.y < 2 * row_height) return true;
  }
  return false;
}

}  // namespace

void sort_downwards(std::vector<Label>& labels) {
  std::ranges::sort(labels, {},
                    [](const Label& label) { return std::pair(label.point.y, label.record); });
}

std::vector<Stack> take_crowds(std::vector<Label>& labels) {
  std::ranges::sort(labels, {}, [](const Label& label) { return label.point.x; });
  std::vector<Stack> columns;
  for (Label& label : labels) {
    if (columns.empty() || label.point.x > columns.back().front().point.x + column_width)
      columns.emplace_back();
    columns.back().push_back(std::move(label));
  }
  labels.clear();
  std::vector<Stack> crowds;
  for (Stack& column : columns) {
    sort_downwards(column);
    std::ranges::move(column,
                      std::back_inserter(is_crowded(column) ? crowds.emplace_back() : labels));
  }
  return crowds;
}

// Halfway between pushing all labels down until they are apart, and pushing them all up.
std::vector<double> rows_for(const Stack& stack, double top, double bottom) {
  std::vector<double> rows(stack.size());
  double pushed_up = bottom + row_height / 2;
  for (std::size_t i = stack.size(); i-- > 0;)
    rows[i] = pushed_up = std::min(stack[i].point.y, pushed_up - row_height);
  double pushed_down = top - row_height / 2;
  double previous = pushed_down;
  for (std::size_t i = 0; i < stack.size(); ++i) {
    pushed_down = std::max(stack[i].point.y, pushed_down + row_height);
    rows[i] = previous = std::max((rows[i] + pushed_down) / 2, previous + row_height);
  }
  return rows;
}

}  // namespace gpubench
