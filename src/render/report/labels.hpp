// Finds room for labels. A label never covers another or leaves its area, and avoids markers and
// lines where it can. The cost of placing one does not depend on how much has been drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/report/svg.hpp"

namespace gpubench {

class LabelSpace {
 public:
  explicit LabelSpace(Box area);

  void avoid_line(Point from, Point to);
  void avoid_marker(Point at, double radius);

  struct Callout {
    Box box;
    std::optional<Point> leader;  // where a line from the point meets a label that is far from it
  };
  std::optional<Callout> place_near(Point point, double width);
  std::optional<Callout> place_at(Point point, Point start, double width);

  // The centre of a label that runs beside a line, as close to `from` as it can.
  std::optional<Point> place_along(Point from, Point to, double width);

 private:
  template <class Visit>
  void for_each_cell(Box box, Visit visit);
  void claim(Box box, std::uint8_t weight);
  void claim(Point point, const Callout& callout);
  double cost_of(Box box);
  double cost_of_leader(Point from, Point to);

  Box area_;
  int columns_;
  int rows_;
  std::vector<std::uint8_t> weights_;  // how much it costs to cover each cell
};

}  // namespace gpubench
