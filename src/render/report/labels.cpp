#include "render/report/labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace gpubench {
namespace {

constexpr double cell_size = 2;
constexpr double impossible = std::numeric_limits<double>::infinity();

// Costs are in pixels: covering a cell of a line is as bad as standing that much further off.
constexpr std::uint8_t line_weight = 2;
constexpr std::uint8_t marker_weight = 12;
constexpr std::uint8_t label_weight = 255;
constexpr double leader_cost = 6;
constexpr double worse_than_no_label = 350;

constexpr double beside = 8;  // from a point to a label that needs no leader
constexpr std::array distances = {beside, 16.0, 24.0, 34.0, 46.0, 60.0, 76.0, 96.0};
// Anticlockwise from the right, the preferred ones first.
constexpr std::array directions = {0,   180, -15, -30, 15,  30,  195, 210, 165, 150,
                                   -45, 225, 45,  135, -65, 245, 65,  115, -90, 90};

int grid_cell_of(double offset) { return static_cast<int>(offset / cell_size); }

// Small squares that cover a straight line.
std::vector<Box> squares_along(Point from, Point to, double side) {
  const int steps = 1 + static_cast<int>((to - from).length() / std::max(cell_size, side / 3));
  std::vector<Box> squares;
  for (int step = 0; step <= steps; ++step)
    squares.push_back(Box::around(from + (to - from) * (1.0 * step / steps), side, side));
  return squares;
}

}  // namespace

LabelSpace::LabelSpace(Box area)
    : area_(area),
      columns_(grid_cell_of(area.right - area.left) + 1),
      rows_(grid_cell_of(area.bottom - area.top) + 1),
      weights_(columns_ * rows_) {}

template <class Visit>
void LabelSpace::for_each_cell(Box box, Visit visit) {
  const int first_column = std::max(0, grid_cell_of(box.left - area_.left));
  const int last_column = std::min(columns_ - 1, grid_cell_of(box.right - area_.left));
  const int last_row = std::min(rows_ - 1, grid_cell_of(box.bottom - area_.top));
  for (int row = std::max(0, grid_cell_of(box.top - area_.top)); row <= last_row; ++row) {
    for (int column = first_column; column <= last_column; ++column)
      visit(weights_[row * columns_ + column]);
  }
}

void LabelSpace::claim(Box box, std::uint8_t weight) {
  for_each_cell(box, [&](std::uint8_t& cell) { cell = std::max(cell, weight); });
}

void LabelSpace::claim(Point point, const Callout& callout) {
  const Box& box = callout.box;
  claim(Box::around(box.centre(), box.right - box.left + 4, text_height), label_weight);
  if (callout.leader) avoid_line(point, *callout.leader);
}

double LabelSpace::cost_of(Box box) {
  bool is_free = box.left >= area_.left && box.right <= area_.right && box.top >= area_.top &&
                 box.bottom <= area_.bottom;
  int cost = 0;
  for_each_cell(box, [&](std::uint8_t cell) {
    cost += cell;
    is_free = is_free && cell != label_weight;
  });
  return is_free ? cost : impossible;
}

double LabelSpace::cost_of_leader(Point from, Point to) {
  double cost = leader_cost;
  for (const Box& square : squares_along(from, to, 0)) cost += cost_of(square);
  return cost;
}

void LabelSpace::avoid_line(Point from, Point to) {
  for (const Box& square : squares_along(from, to, 0)) claim(square, line_weight);
}

void LabelSpace::avoid_marker(Point at, double radius) {
  claim(Box::around(at, 2 * radius, 2 * radius), marker_weight);
}

std::optional<LabelSpace::Callout> LabelSpace::place_near(Point point, double width) {
  std::optional<Callout> best;
  double best_cost = worse_than_no_label;
  for (const double distance : distances) {
    double preference = distance;
    for (const int degrees : directions) {
      preference += 0.5;
      if (preference >= best_cost) break;
      const double angle = degrees * std::numbers::pi / 180;
      const Point heading{std::cos(angle), -std::sin(angle)};
      const Point tip = point + heading * distance;
      const bool is_upright = std::abs(degrees) == 90;
      const Point to_centre = is_upright
                                  ? heading * (text_height / 2)
                                  : Point{std::copysign(width / 2, heading.x), heading.y * 4};
      if (is_upright && distance > beside) continue;  // it would run through the column's points
      Callout callout{Box::around(tip + to_centre, width, text_height - cell_size)};
      double cost = preference + cost_of(callout.box);
      if (distance > beside && cost < best_cost) {
        callout.leader = point + heading * (distance - 2);
        cost += cost_of_leader(point + heading * beside, *callout.leader);
      }
      if (cost >= best_cost) continue;
      best = callout;
      best_cost = cost;
    }
  }
  if (best) claim(point, *best);
  return best;
}

std::optional<LabelSpace::Callout> LabelSpace::place_at(Point point, Point start, double width) {
  const Callout callout{Box::around(start + Point{width / 2, 0}, width, text_height - cell_size),
                        start - Point{2, 0}};
  if (cost_of(callout.box) >= worse_than_no_label) return std::nullopt;
  claim(point, callout);
  return callout;
}

std::optional<Point> LabelSpace::place_along(Point from, Point to, double width) {
  const double length = (to - from).length();
  const Point along = (to - from) * (1 / length);
  const Point above = Point{along.y, -along.x} * std::copysign(text_height / 2 + 2, along.x);
  const auto squares_at = [&](Point centre, double side) {
    const Point half = along * ((width - side) / 2);
    return squares_along(centre - half, centre + half, side);
  };
  std::optional<Point> best;
  double best_cost = impossible;
  for (int start = 6; start + width <= length; start += 8) {
    for (const int side : {1, -1}) {
      const Point centre = from + along * (start + width / 2) + above * side;
      double cost = start + (side == 1 ? 0 : 120);
      if (cost >= best_cost) continue;
      for (const Box& square : squares_at(centre, text_height - 5)) cost += cost_of(square);
      for (const Box& square : squares_at(centre, text_height))
        cost += cost_of(square) == impossible ? impossible : 0;
      if (cost >= best_cost) continue;
      best = centre;
      best_cost = cost;
    }
  }
  if (!best) return std::nullopt;
  for (const Box& square : squares_at(*best, text_height + 2)) claim(square, label_weight);
  return best;
}

}  // namespace gpubench
