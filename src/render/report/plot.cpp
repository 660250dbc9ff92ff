#include "render/report/plot.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/report/captions.hpp"

namespace gpubench {
namespace {

constexpr std::size_t most_labels = 80;  // more could not be read, even where they fit
constexpr double gutter_gap = 10;
constexpr double stack_gap = 30;  // from a crowd to its labels, for the leaders to fan out in
constexpr double bold_widening = 1.1;

Axis with_length(Axis axis, double length) {
  axis.length = length;
  return axis;
}

double width_of(const Label& label) {
  const bool is_bold = label.classes.find("vendor") != std::string::npos;
  return text_width(shortened(label.text, longest_label)) * (is_bold ? bold_widening : 1);
}

}  // namespace

Plot::Plot(double width, double height, const TitledAxis& x, const TitledAxis& y, double gutter)
    : height_(height),
      area_{page_margin + 64, 8, width - page_margin - gutter, height - 48},
      x_(with_length(x.axis, area_.right - area_.left)),
      y_(with_length(y.axis, area_.bottom - area_.top)),
      space_({area_.left, area_.top, area_.right + gutter, area_.bottom}) {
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

bool Plot::goes_in_gutter(const Stack& crowd) const {
  return crowd.front().point.x > area_.centre().x;
}

double Plot::gutter_wanted() const {
  std::vector<Label> labels = labels_;
  double gutter = 0;
  for (const Stack& crowd : take_crowds(labels)) {
    if (!goes_in_gutter(crowd)) continue;
    for (const Label& label : crowd) gutter = std::max(gutter, gutter_gap + width_of(label) + 1);
  }
  return gutter;
}

void Plot::draw_crowds() {
  Stack in_gutter;
  for (const Stack& crowd : take_crowds(labels_)) {
    if (goes_in_gutter(crowd)) {
      in_gutter.insert(in_gutter.end(), crowd.begin(), crowd.end());
    } else {
      draw_stack(crowd, crowd.front().point.x + stack_gap);
    }
  }
  sort_downwards(in_gutter);
  draw_stack(in_gutter, area_.right + gutter_gap);
}

// A label whose row is taken goes back among those that are placed one by one.
void Plot::draw_stack(const Stack& stack, double left) {
  const std::vector<double> rows = rows_for(stack, area_.top, area_.bottom);
  for (std::size_t i = 0; i < stack.size(); ++i) {
    if (const auto callout = space_.place_at(stack[i].point, {left, rows[i]}, width_of(stack[i]))) {
      draw_callout(stack[i], *callout);
    } else {
      labels_.push_back(stack[i]);
    }
  }
}

void Plot::draw_label(const Label& label) {
  if (const auto callout = space_.place_near(label.point, width_of(label))) {
    draw_callout(label, *callout);
  } else {
    ++labels_left_out_;
  }
}

void Plot::draw_callout(const Label& label, const LabelSpace::Callout& callout) {
  const std::string text = shortened(label.text, longest_label);
  // Anchored on the side of its point, where an error in the estimated width would show.
  const Box& box = callout.box;
  std::string elements;
  if (box.left >= label.point.x) {
    elements = svg_text({box.left, box.centre().y}, text, "label");
  } else if (box.right <= label.point.x) {
    elements = svg_text({box.right, box.centre().y}, text, "label end");
  } else {
    elements = svg_text(box.centre(), text, "label middle");
  }
  if (callout.leader) elements += svg_line(label.point, *callout.leader, "leader");
  elements = svg_group(label.classes, elements);
  add(label.record ? svg_of_record(*label.record, elements) : elements);
}

Drawing Plot::finish() {
  draw_crowds();
  for (const Roof& roof : roofs_) draw_name(roof);
  sort_downwards(labels_);
  const std::size_t tried = std::min(labels_.size(), most_labels);
  for (const Label& label : std::span(labels_).first(tried)) draw_label(label);
  labels_left_out_ += labels_.size() - tried;
  return {std::move(elements_), height_};
}

}  // namespace gpubench
