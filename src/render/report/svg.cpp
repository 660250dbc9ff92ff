#include "render/report/svg.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr double font_size = 12;
constexpr std::size_t colours = 7;

bool continues_a_character(char byte) { return (static_cast<unsigned>(byte) & 0xc0U) == 0x80U; }

double width_in_ems(char byte) {
  const auto among = [&](std::string_view set) { return set.find(byte) != std::string_view::npos; };
  if (continues_a_character(byte)) return 0;
  if (static_cast<unsigned char>(byte) > 0x7f || among("W@")) return 1.02;
  if (among("ijl")) return 0.25;
  if (among(" ftI.,:;!/|'[]()r-")) return 0.33;
  if (among("mwM%")) return 0.88;
  return (byte >= 'A' && byte <= 'Z') || byte == '&' ? 0.73 : 0.58;
}

// Tenths of a pixel, without the cost of formatting a double.
std::string coordinate(double pixels) {
  const long tenths = std::lround(std::abs(pixels) * 10);
  return fmt::format("{}{}.{}", pixels < 0 ? "-" : "", tenths / 10, tenths % 10);
}

std::string coordinates(std::span<const Point> points) {
  std::string text;
  for (const auto [x, y] : points)
    text += (text.empty() ? "" : " ") + coordinate(x) + ',' + coordinate(y);
  return text;
}

std::string svg_circle(Point at, double radius, std::string_view classes) {
  return fmt::format(R"(<circle class="{}" cx="{}" cy="{}" r="{}"/>)", classes, coordinate(at.x),
                     coordinate(at.y), coordinate(radius));
}

}  // namespace

double Point::length() const { return std::hypot(x, y); }

Box Box::around(Point centre, double width, double height) {
  return {centre.x - width / 2, centre.y - height / 2, centre.x + width / 2, centre.y + height / 2};
}

void Drawing::append(const Drawing& below) {
  if (below.elements.empty()) return;
  elements += fmt::format("<g transform=\"translate(0 {})\">\n{}</g>\n", coordinate(height),
                          below.elements);
  height += below.height;
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      default: result += c;
    }
    // XML forbids these two characters even when they are escaped.
    if (result.ends_with("\uFFFE") || result.ends_with("\uFFFF")) result.back() = '\xbd';
  }
  return result;
}

double text_width(std::string_view text) {
  double ems = 0;
  for (const char byte : text) ems += width_in_ems(byte);
  return ems * font_size;
}

std::string shortened(std::string_view text, double width) {
  if (text_width(text) <= width) return std::string(text);
  std::size_t kept = 0;
  for (double used = text_width("…"); (used += width_in_ems(text[kept]) * font_size) <= width;)
    ++kept;
  return std::string(text.substr(0, kept)) + "…";
}

std::string svg_text(Point at, std::string_view text, std::string_view classes, double degrees) {
  if (text.empty()) return "";
  const std::string turn = degrees == 0 ? ""
                                        : fmt::format(" transform=\"rotate({:.2f} {})\"", degrees,
                                                      coordinates({&at, 1}));
  return fmt::format("<text class=\"{}\" x=\"{}\" y=\"{}\"{}>{}</text>\n", classes,
                     coordinate(at.x), coordinate(at.y + font_size / 3), turn, escaped(text));
}

std::string svg_line(std::span<const Point> points, std::string_view classes) {
  return fmt::format("<polyline class=\"{}\" points=\"{}\"/>\n", classes, coordinates(points));
}

std::string svg_line(Point from, Point to, std::string_view classes) {
  return svg_line(std::array{from, to}, classes);
}

std::string svg_box(Box box, std::string_view classes) {
  return fmt::format("<rect class=\"{}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"/>\n", classes,
                     coordinate(box.left), coordinate(box.top), coordinate(box.right - box.left),
                     coordinate(box.bottom - box.top));
}

std::string colour_class(std::size_t style) { return fmt::format("colour{}", style % colours); }

std::string svg_marker(Point at, std::size_t style, double radius) {
  struct Polygon {
    int corners;
    double turn;   // of the first corner from the top, in corners
    double reach;  // such that all shapes look equally large
  };
  constexpr std::array<Polygon, 5> polygons = {
      {{0, 0, 1}, {4, 0.5, 1.25}, {3, 0, 1.45}, {4, 0, 1.3}, {3, 0.5, 1.45}}};
  const auto [count, turn, reach] = polygons.at(style % polygons.size());
  if (count == 0) return svg_circle(at, radius, "marker");
  std::vector<Point> corners;
  for (int corner = 0; corner < count; ++corner) {
    const double angle = 2 * std::numbers::pi * (corner + turn) / count;
    corners.push_back(at + Point{std::sin(angle), -std::cos(angle)} * radius * reach);
  }
  return fmt::format(R"(<polygon class="marker" points="{}"/>)", coordinates(corners));
}

std::string svg_badge(Point at, std::string_view letter) {
  return svg_circle(at, badge_radius, "badge") +
         svg_text(at - Point{0, 1}, letter, "letter middle");
}

std::string svg_group(std::string_view classes, std::string_view elements) {
  return fmt::format("<g class=\"{}\">{}</g>\n", classes, elements);
}

std::string svg_of_records(std::span<const std::size_t> numbers, std::string_view elements) {
  return fmt::format("<g data-records=\"{}\">{}</g>\n", fmt::join(numbers, " "), elements);
}

std::string svg_of_record(std::size_t number, std::string_view elements) {
  return fmt::format("<g data-record=\"{}\">{}</g>\n", number, elements);
}

std::string svg_picture(const Drawing& drawing, double width, std::string_view description) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" aria-label="{2}" )"
      "width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\">\n{3}{4}</svg>\n",
      width, drawing.height, escaped(description), svg_box({0, 0, width, drawing.height}, "paper"),
      drawing.elements);
}

}  // namespace gpubench
