// The pieces of an SVG picture. Their looks are in chart.css; y grows downwards.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gpubench {

struct Point {
  double x;
  double y;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  double length() const;
};

struct Box {
  double left;
  double top;
  double right;
  double bottom;

  static Box around(Point centre, double width, double height);
  Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
};

// Part of a picture. Parts are stacked from the top down.
struct Drawing {
  std::string elements;
  double height = 0;

  void append(const Drawing& below);
};

// For the text of an element or attribute, in SVG or HTML.
std::string escaped(std::string_view text);

// The size of a label in chart.css's font. The width is an estimate that errs on the wide side.
inline constexpr double text_height = 14;
double text_width(std::string_view text);
std::string shortened(std::string_view text, double width);

// `at` is halfway up the text; the classes "middle" and "end" move it along.
std::string svg_text(Point at, std::string_view text, std::string_view classes, double degrees = 0);
std::string svg_line(std::span<const Point> points, std::string_view classes);
std::string svg_line(Point from, Point to, std::string_view classes);
std::string svg_box(Box box, std::string_view classes);

// Each style has a colour and a shape, so that neither is needed to tell two apart.
std::string colour_class(std::size_t style);
std::string svg_marker(Point at, std::size_t style, double radius);
inline constexpr double badge_radius = 6;
std::string svg_badge(Point at, std::string_view letter);

// The page shows a record's elements only while its filters pass that record.
std::string svg_group(std::string_view classes, std::string_view elements);
std::string svg_of_records(std::span<const std::size_t> numbers, std::string_view elements);
std::string svg_of_record(std::size_t number, std::string_view elements);

std::string svg_picture(const Drawing& drawing, double width, std::string_view description);

}  // namespace gpubench
