// A chart with two axes, whose labels are placed once everything else is drawn.
#pragma once

#include <functional>

#include "render/axis.hpp"
#include "render/report/labels.hpp"

namespace gpubench {

struct TitledAxis {
  Axis axis;
  std::string title;
  std::function<std::string(double)> tick_text;
};

struct Label {
  Point point;
  std::string text;
  std::string classes;
  std::optional<std::size_t> record;
};

class Plot {
 public:
  Plot(double width, double height, const TitledAxis& x, const TitledAxis& y);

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
  void draw_label(const Label& label);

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

inline constexpr double page_margin = 16;

Drawing heading(double width, std::string_view title, std::string_view subtitle);
Drawing footnote(double width, std::string_view text);

struct LegendEntry {
  std::string symbol;  // drawn around the origin
  std::string text;
};
LegendEntry legend_entry(std::size_t style, std::string text);
Drawing legend(double width, std::span<const LegendEntry> entries);

}  // namespace gpubench
