#include "render/report/plot.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace gpubench {
namespace {

constexpr double longest_label = 220;
constexpr std::size_t most_labels = 80;  // more could not be read, even where they fit
constexpr double bold_widening = 1.1;

Axis with_length(Axis axis, double length) {
  axis.length = length;
  return axis;
}

}  // namespace

Plot::Plot(double width, double height, const TitledAxis& x, const TitledAxis& y)
    : height_(height),
      area_{page_margin + 64, 8, width - page_margin, height - 48},
      x_(with_length(x.axis, area_.right - area_.left)),
      y_(with_length(y.axis, area_.bottom - area_.top)),
      space_(area_) {
  draw_grid(x, y);
}

Point Plot::at(double x, double y) const {
  return {area_.left + x_.position(x), area_.bottom - y_.position(y)};
}

void Plot::draw_grid(const TitledAxis& x, const TitledAxis& y) {
  for (const double tick : x_.ticks(56)) {
    const Point foot = at(tick, y_.low);
    add(svg_line({foot.x, area_.top}, foot, "grid") + svg_line(foot, foot + Point{0, 4}, "axis"));
    const std::string text = x.tick_text(tick);
    if (foot.x + text_width(text) / 2 < area_.right + page_margin)
      add(svg_text(foot + Point{0, 15}, text, "muted middle"));
  }
  for (const double tick : y_.ticks(32)) {
    const Point foot = at(x_.low, tick);
    add(svg_line(foot, {area_.right, foot.y}, "grid") + svg_line(foot - Point{4, 0}, foot, "axis") +
        svg_text(foot - Point{7, 0}, y.tick_text(tick), "muted end"));
  }
  for (const double tick : x_.minor_ticks(56))
    add(svg_line(at(tick, y_.low), at(tick, y_.low) + Point{0, 2.5}, "axis"));
  for (const double tick : y_.minor_ticks(48))
    add(svg_line(at(x_.low, tick), at(x_.low, tick) - Point{2.5, 0}, "axis"));
  add(svg_box(area_, "axis"));
  add(svg_text({area_.centre().x, area_.bottom + 35}, shortened(x.title, x_.length), "middle"));
  add(svg_text({page_margin + 6, area_.centre().y}, y.title, "middle", -90));
}

void Plot::add_roof(Point from, Point to, std::string name, std::string_view classes) {
  add(line(std::array{from, to}, classes));
  roofs_.push_back({from, to, std::move(name)});
}

std::string Plot::line(std::span<const Point> points, std::string_view classes) {
  for (std::size_t i = 1; i < points.size(); ++i) space_.avoid_line(points[i - 1], points[i]);
  return svg_line(points, classes);
}

std::string Plot::marker(Point at, std::size_t style, double radius) {
  space_.avoid_marker(at, radius);
  return svg_marker(at, style, radius);
}

void Plot::draw_name(const Roof& roof) {
  const std::string name = shortened(roof.name, longest_label);
  const Point run = roof.to - roof.from;
  if (const auto centre = space_.place_along(roof.from, roof.to, text_width(name))) {
    add(svg_text(*centre, name, "label middle", std::atan(run.y / run.x) * 180 / std::numbers::pi));
  } else {  // the line is too short, or crowded
    draw_label({roof.from + run * 0.5, name});
  }
}

void Plot::draw_label(const Label& label) {
  const std::string text = shortened(label.text, longest_label);
  const bool is_bold = label.classes.find("vendor") != std::string::npos;
  const auto callout =
      space_.place_near(label.point, text_width(text) * (is_bold ? bold_widening : 1));
  if (!callout) {
    ++labels_left_out_;
    return;
  }
  // Anchored on the side of its point, where an error in the estimated width would show.
  const Box& box = callout->box;
  std::string elements;
  if (box.left >= label.point.x) {
    elements = svg_text({box.left, box.centre().y}, text, "label");
  } else if (box.right <= label.point.x) {
    elements = svg_text({box.right, box.centre().y}, text, "label end");
  } else {
    elements = svg_text(box.centre(), text, "label middle");
  }
  if (callout->leader) elements += svg_line(label.point, *callout->leader, "leader");
  elements = svg_group(label.classes, elements);
  add(label.record ? svg_of_record(*label.record, elements) : elements);
}

Drawing Plot::finish() {
  for (const Roof& roof : roofs_) draw_name(roof);
  const std::size_t tried = std::min(labels_.size(), most_labels);
  for (const Label& label : std::span(labels_).first(tried)) draw_label(label);
  labels_left_out_ += labels_.size() - tried;
  return {std::move(elements_), height_};
}

Drawing heading(double width, std::string_view title, std::string_view subtitle) {
  constexpr double title_widening = 1.4;
  const double room = width - 2 * page_margin;
  return {svg_text({page_margin, 22}, shortened(title, room / title_widening), "title") +
              svg_text({page_margin, 42}, shortened(subtitle, room), "muted"),
          54};
}

Drawing footnote(double width, std::string_view text) {
  if (text.empty()) return {};
  return {svg_text({page_margin, 10}, shortened(text, width - 2 * page_margin), "muted"), 26};
}

LegendEntry legend_entry(std::size_t style, std::string text) {
  return {svg_group(colour_class(style), svg_marker({}, style, 4.5)), std::move(text)};
}

Drawing legend(double width, std::span<const LegendEntry> entries) {
  constexpr double row_height = 19;
  constexpr std::size_t most_entries = 24;
  Drawing drawing;
  Point at{page_margin, row_height / 2};
  const auto add = [&](const std::string& symbol, const std::string& text) {
    const double needed = 18 + text_width(text);
    if (at.x + needed > width - page_margin) at = {page_margin, at.y + row_height};
    drawing.elements += fmt::format("<g transform=\"translate({:.1f} {:.1f})\">{}{}</g>\n",
                                    at.x + 6, at.y, symbol, svg_text({11, 0}, text, ""));
    drawing.height = at.y + row_height / 2;
    at.x += needed + 14;
  };
  for (const auto& [symbol, text] : entries.first(std::min(entries.size(), most_entries)))
    add(symbol, shortened(text, longest_label));
  if (entries.size() > most_entries)
    add("", fmt::format("and {} more", entries.size() - most_entries));
  return drawing;
}

}  // namespace gpubench
