// A chart with two axes, whose labels are placed once everything else is drawn.
#pragma once

#include <functional>

#include "render/axis.hpp"
#include "render/report/labels.hpp"
#include "render/report/stacks.hpp"

namespace gpubench {

struct TitledAxis {
  Axis axis;
  std::string title;
  std::function<std::string(double)> tick_text;
};

class Plot {
 public:
  // The gutter, right of the axes, takes the labels of crowds in the right half.
  Plot(double width, double height, const TitledAxis& x, const TitledAxis& y, double gutter = 0);

  const Axis& x() const { return x_; }
  const Axis& y() const { return y_; }
  Point at(double x, double y) const;

  // The name goes near `from`.
  void add_roof(Point from, Point to, std::string name, std::string_view classes);
  void add_label(Label label) { labels_.push_back(std::move(label)); }
  void add(std::string_view elements) { elements_ += elements; }

  void keep_clear(Point at, double radius) { space_.avoid_marker(at, radius); }

  // These give elements to add(), which labels will keep clear of.
  std::string line(std::span<const Point> points, std::string_view classes);
  std::string marker(Point at, std::size_t style, double radius);

  double gutter_wanted() const;
  Drawing finish();
  std::size_t labels_left_out() const { return labels_left_out_; }

 private:
  struct Roof {
    Point from;
    Point to;
    std::string name;
  };
  void draw_grid(const TitledAxis& x, const TitledAxis& y);
  void draw_name(const Roof& roof);
  bool goes_in_gutter(const Stack& crowd) const;
  void draw_crowds();
  void draw_stack(const Stack& stack, double left);
  void draw_label(const Label& label);
  void draw_callout(const Label& label, const LabelSpace::Callout& callout);

  double height_;
  Box area_;
  Axis x_;
  Axis y_;
  LabelSpace space_;
  std::vector<Roof> roofs_;
  std::vector<Label> labels_;
  std::size_t labels_left_out_ = 0;
  std::string elements_;
};

}  // namespace gpubench
