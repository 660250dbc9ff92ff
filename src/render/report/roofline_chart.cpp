#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "render/numbers.hpp"
#include "render/report/captions.hpp"
#include "render/report/charts.hpp"
#include "render/report/measure.hpp"
#include "render/report/plot.hpp"
#include "render/scene.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr double labelled_radius = 4.5;
constexpr double other_radius = 2.6;

// With room for the labels of the highest roof and, if no gutter has it, of the rightmost points.
Plot plot_of(Scene scene, double gutter) {
  if (gutter == 0) scene.intensity.high = scene.intensity.value(1.1);
  scene.gflops.high = scene.gflops.value(1.04);
  const double decades = std::log10(scene.gflops.high / scene.gflops.low);
  return {full_width,
          std::clamp(std::round(125 * decades), 500.0, 640.0),
          {scene.intensity,
           fmt::format("Arithmetic intensity, {} (FLOP/byte)", intensity_kinds(scene)), tick_text},
          {scene.gflops, "Arithmetic rate (FLOP/s)",
           [](double tick) { return prefixed_tick(tick * arithmetic.scale); }},
          gutter};
}

// DRAM and the ceilings are the roofline proper; the other slopes are drawn lighter.
void draw_roofs(Plot& plot, const Scene& scene) {
  double top = scene.ceilings.empty() ? plot.y().high : 0;
  for (const double gflops : scene.ceilings | std::views::values) top = std::max(top, gflops);
  double widest = 0;
  for (const auto& [name, gbps] : scene.slopes) {
    widest = std::max(widest, gbps);
    const double from = std::max(plot.x().low, plot.y().low / gbps);
    const double to = std::min(plot.x().high, top / gbps);
    if (from >= to) continue;
    plot.add_roof(plot.at(from, from * gbps), plot.at(to, to * gbps),
                  bandwidth.roof_text(name, gbps), name == "dram" ? "roof" : "roof lesser");
  }
  const auto dram = scene.slopes.find("dram");
  for (const auto& [name, gflops] : scene.ceilings) {
    plot.add_roof(plot.at(plot.x().high, gflops),
                  plot.at(widest > 0 ? gflops / widest : plot.x().low, gflops),
                  arithmetic.roof_text(name, gflops), "roof");
    if (dram == scene.slopes.end()) continue;
    const double intensity = gflops / dram->second;
    const Point ridge = plot.at(intensity, gflops);
    plot.add(svg_group("ridge", plot.marker(ridge, 0, 3)));
    plot.add_label({ridge, fmt::format("ridge: {} FLOP/byte", format_number(intensity)), "muted"});
  }
}

std::string share_text(std::optional<double> fraction) {
  return fraction ? fmt::format(" {:.{}f}%", 100 * *fraction, *fraction < 0.0095 ? 1 : 0) : "";
}

std::string label_of(const Record& record) {
  const std::string name = shortened(record.variant, 140);
  if (record.status != Status::ok) return fmt::format("{} ({})", name, name_of(record.status));
  if (record.gflops || !record.measured || !record.measured->bound)
    return name + share_text(record.roofline.fraction);
  // With no FLOP formula the share is a measured one, and may be of any level's roof.
  return name + share_text(record.measured->fraction) + " of " +
         roof_title(*record.measured->bound);
}

class Points {
 public:
  Points(Plot& plot, const Sheet& sheet) : plot_(plot), sheet_(sheet) {}

  // One variant. Its largest size carries the label.
  void add_series(RecordGroup series, std::size_t style) {
    const Record* largest = largest_of(series);
    std::string elements;
    for (const Record* record : series) {
      if (record == largest) continue;
      elements += svg_of_record(
          sheet_.number_of(record),
          plot_.marker(place_of(*record), style, other_radius) + levels_of(*record, "detail"));
    }
    plot_.add(svg_group(colour_class(style) + " faint", trail_of(std::move(series)) + elements));

    std::string marker;
    Point rightmost{};
    for (const Spot& spot : spots_of(*largest)) {
      const Point point = place_of(spot);
      if (!spot.is_measured()) marker = plot_.marker(point, style, labelled_radius);
      if (spot.is_measured()) plot_.keep_clear(point, badge_radius);
      if (point.x > rightmost.x) rightmost = point + Point{spot.is_measured() ? 2.0 : 0.0, 0};
    }
    const std::size_t number = sheet_.number_of(largest);
    foreground_ +=
        svg_group(colour_class(style), svg_of_record(number, marker + levels_of(*largest, "")));
    plot_.add_label({rightmost, label_of(*largest),
                     colour_class(style) + (largest->vendor ? " vendor" : ""), number});
  }

  // Labelled points lie above all others.
  void finish() { plot_.add(foreground_); }

 private:
  Point place_of(const Spot& spot) const { return plot_.at(spot.intensity, spot.gflops); }
  Point place_of(const Record& record) const { return place_of(spots_of(record).front()); }

  std::string trail_of(RecordGroup series) {
    if (series.size() < 2) return "";
    std::ranges::sort(series, {}, &Record::bytes);
    std::vector<Point> points;
    std::vector<std::size_t> numbers;
    for (const Record* record : series) {
      points.push_back(place_of(*record));
      numbers.push_back(sheet_.number_of(record));
    }
    return svg_of_records(numbers, plot_.line(points, "trail"));
  }

  // The measured spots, on a line that ties them to each other and to the algorithmic one.
  std::string levels_of(const Record& record, std::string_view classes) const {
    std::vector<Point> points;
    std::string badges;
    for (const Spot& spot : spots_of(record)) {
      points.push_back(place_of(spot));
      if (spot.is_measured()) badges.insert(0, svg_badge(points.back(), spot.letter()));
    }
    std::ranges::sort(points, {}, &Point::x);
    return badges.empty() ? "" : svg_group(classes, svg_line(points, "levels") + badges);
  }

  Plot& plot_;
  const Sheet& sheet_;
  std::string foreground_;
};

// Each group has a style of its own.
Plot drawn(const Scene& scene, const Sheet& sheet, std::span<const RecordGroup> groups,
           double gutter) {
  Plot plot = plot_of(scene, gutter);
  draw_roofs(plot, scene);
  Points points(plot, sheet);
  for (std::size_t style = 0; style < groups.size(); ++style) {
    for (const RecordGroup& series : group_by(groups[style], &Record::variant))
      points.add_series(series, style);
  }
  points.finish();
  return plot;
}

std::vector<LegendEntry> kinds_of_spot() {
  return {{svg_marker({}, 0, labelled_radius), "algorithmic intensity"},
          {svg_badge({}, "D"), "measured at DRAM"},
          {svg_badge({}, "2"), "measured at L2"},
          {svg_badge({}, "1"), "measured at L1"}};
}

std::string chart_remarks(const Scene& scene, const Plot& plot) {
  std::vector<std::string> remarks;
  if (scene.ceilings.empty()) remarks.emplace_back("No compute roof was measured.");
  if (std::ranges::any_of(scene.points, &Record::profiled))
    remarks.emplace_back("Timed under a profiler.");
  if (scene.too_small > 0) {
    remarks.push_back(fmt::format("Not drawn: {} too small to say anything of the roofs.",
                                  counted(scene.too_small, "case")));
  }
  if (plot.labels_left_out() > 0)
    remarks.push_back(fmt::format("No room for {}.", counted(plot.labels_left_out(), "label")));
  return join(remarks, " ");
}

}  // namespace

// One problem is drawn at all its sizes, with a colour for each variant. Several would be a
// thicket, so each gets one colour, and each of its variants one point.
Drawing roofline_chart(const Sheet& sheet, RecordGroup records) {
  std::erase_if(records, [](const Record* record) { return spots_of(*record).empty(); });
  if (records.empty()) return {};
  const bool is_one_problem = group_by(records, &Record::problem).size() == 1;
  const Scene scene =
      scene_of(sheet.device, is_one_problem ? records : largest_of_each_variant(records));
  if (scene.intensity.high == 0) return {};

  const auto name = is_one_problem ? &Record::variant : &Record::problem;
  const std::vector<RecordGroup> groups = group_by(scene.points, name);
  Plot plot = drawn(scene, sheet, groups, 0);
  if (const double gutter = plot.gutter_wanted(); gutter > 0)
    plot = drawn(scene, sheet, groups, gutter);
  std::vector<LegendEntry> entries;
  for (const RecordGroup& group : groups)
    entries.push_back(legend_entry(entries.size(), group.front()->*name));

  Drawing drawing = heading(
      full_width,
      (is_one_problem ? records.front()->problem + " on " : "Roofline of ") + sheet.device.name,
      fmt::format("Each variant's best configuration{} at its largest size{}; {}",
                  is_one_problem ? ", labelled" : "",
                  scene.ceilings.empty() ? "" : ", with its share of the measured roof",
                  sheet.regime));
  drawing.append(legend(full_width, entries));
  if (has_measured_spots(scene)) drawing.append(legend(full_width, kinds_of_spot()));
  drawing.append(plot.finish());
  drawing.append(footnote(full_width, chart_remarks(scene, plot)));
  return drawing;
}

}  // namespace gpubench
