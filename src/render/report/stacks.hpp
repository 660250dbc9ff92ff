// The rungs of a ladder share an intensity, and the best of them nearly a rate. Their labels read
// better as a list, in the order of their points, than scattered around them.
#pragma once

#include <optional>
#include <vector>

#include "render/report/svg.hpp"

namespace gpubench {

struct Label {
  Point point;
  std::string text;
  std::string classes;
  std::optional<std::size_t> record;
};
using Stack = std::vector<Label>;  // from the top down

// Takes out the labels of each column of points in which three or more nearly touch.
std::vector<Stack> take_crowds(std::vector<Label>& labels);

void sort_downwards(std::vector<Label>& labels);

// A row for each label, as near to its point as the others allow. Rows that do not fit lie below.
std::vector<double> rows_for(const Stack& stack, double top, double bottom);

}  // namespace gpubench
