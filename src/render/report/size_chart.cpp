#include <fmt/format.h>

#include <utility>

#include "render/report/captions.hpp"
#include "render/report/charts.hpp"
#include "render/report/measure.hpp"
#include "render/report/plot.hpp"
#include "render/scene.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr double plot_height = 290;
// Shapes with less work than this are in a suite to test its edges, not its speed.
constexpr double least_charted_us = 0.01;

// How a problem's shapes were swept.
class ShapeSweep {
 public:
  explicit ShapeSweep(const RecordGroup& records) {
    std::size_t most_values = 1;
    std::size_t varying_numbers = 0;
    for (const auto& [name, value] : records.front()->shape) {
      const std::size_t values = group_by(records, text_of(name)).size();
      if (values > 1 && !as_real(value)) apart_.push_back(name);
      if (values == 1 || !as_real(value)) continue;
      ++varying_numbers;
      if (values > std::exchange(most_values, std::max(most_values, values))) size_ = name;
    }
    const std::size_t words = apart_.size();
    const std::vector<RecordGroup> sizes = group_by(records, text_of(size_));
    for (const auto& [name, value] : records.front()->shape) {
      const auto varies_within = [&](const RecordGroup& size) {
        return group_by(size, text_of(name)).size() > 1;
      };
      if (std::ranges::any_of(sizes, varies_within)) apart_.push_back(name);
    }
    // A list of shapes, as opposed to a grid, would fall apart into single points.
    if (2 * lines_of(records).size() > records.size()) apart_.resize(words);
    by_bytes_ = varying_numbers > 1 && records.front()->bytes > 0;
  }

  std::string size_title() const { return by_bytes_ ? "Bytes moved" : size_; }
  double size_of(const Record& record) const {
    if (by_bytes_) return record.bytes;
    const Value* value = find_value(record.shape, size_);
    return value != nullptr ? as_real(*value).value_or(0) : 0;
  }

  std::string line_of(const Record& record) const {
    Bindings kept = record.shape;
    std::erase_if(kept, [&](const Binding& binding) { return !contains(apart_, binding.name); });
    return kept.empty() ? record.variant : record.variant + ' ' + to_text(kept);
  }

  std::vector<RecordGroup> lines_of(const RecordGroup& records) const {
    return group_by(records, [&](const Record& record) { return line_of(record); });
  }

 private:
  static std::function<std::string(const Record&)> text_of(const std::string& name) {
    return [name](const Record& record) {
      const Value* value = find_value(record.shape, name);
      return value != nullptr ? to_text(*value) : "";
    };
  }

  std::string size_;                // the number that takes the most values
  std::vector<std::string> apart_;  // words, and numbers that vary at one size: a line for each
  bool by_bytes_ = false;           // several numbers vary, so no one of them is the size
};

std::map<std::string, double> roofs_over(const DeviceInfo& device, const RecordGroup& records,
                                         const Measure& measure) {
  if (&measure == &duration) return {};
  Scene scene = scene_of(device, records);
  if (scene.points.empty()) scene.ceilings.clear();
  if (&measure == &arithmetic) return scene.ceilings;
  const std::string name = records.front()->crosses_link ? "link_both" : "dram";
  std::erase_if(scene.slopes, [&](const auto& slope) { return slope.first != name; });
  return scene.slopes;
}

std::string draw_series(Plot& plot, const Sheet& sheet, const RecordGroup& series,
                        std::span<const Point> points, std::size_t style) {
  std::vector<std::size_t> numbers;
  std::string markers;
  for (std::size_t i = 0; i < series.size(); ++i) {
    markers += svg_of_record(numbers.emplace_back(sheet.number_of(series[i])),
                             plot.marker(points[i], style, 3.4));
  }
  return svg_group(colour_class(style),
                   svg_of_records(numbers, plot.line(points, "curve")) + markers);
}

}  // namespace

Drawing size_chart(const Sheet& sheet, const RecordGroup& records) {
  RecordGroup drawn = without_tiny_cases(records, least_charted_us);
  const Measure& measure = measure_of(drawn);
  const ShapeSweep sweep(drawn);
  const auto size_of = [&](const Record* record) { return sweep.size_of(*record); };
  std::erase_if(drawn, [&](const Record* record) {
    return !is_plottable(record->*measure.value) || !is_plottable(size_of(record));
  });
  if (drawn.empty()) return {};
  const auto [smallest, largest] = std::ranges::minmax(drawn, {}, size_of);
  if (size_of(smallest) == size_of(largest)) return {};

  // Rates start at zero, to show the gap to the roof. Times span too many powers of ten for that.
  const bool is_rate = &measure != &duration;
  const auto roofs = roofs_over(sheet.device, drawn, measure);
  Axis y{.scale = is_rate ? Axis::Scale::linear : Axis::Scale::logarithmic};
  for (const auto& [name, rate] : roofs) y.cover(0, rate * 1.12);
  for (const Record* record : drawn) {
    const double value = *(record->*measure.value);
    y.cover(is_rate ? 0 : value / 2, value * (is_rate ? 1.12 : 2));
  }
  const Axis x{size_of(smallest) / 1.5, size_of(largest) * 1.5};
  Plot plot(half_width, plot_height, {x, sweep.size_title(), prefixed_tick},
            {y, fmt::format("{} ({})", measure.name, measure.unit),
             [&](double tick) { return prefixed_tick(tick * measure.scale); }});
  for (const auto& [name, rate] : roofs) {
    plot.add_roof(plot.at(x.low, rate), plot.at(x.high, rate), measure.roof_text(name, rate),
                  "roof");
  }

  std::vector<LegendEntry> entries;
  for (RecordGroup& series : sweep.lines_of(drawn)) {
    std::ranges::sort(series, {}, size_of);
    std::vector<Point> points;
    for (const Record* record : series)
      points.push_back(plot.at(size_of(record), *(record->*measure.value)));
    plot.add(draw_series(plot, sheet, series, points, entries.size()));
    entries.push_back(legend_entry(entries.size(), sweep.line_of(*series.front())));
  }

  Drawing drawing = heading(half_width, records.front()->problem, sheet.title());
  drawing.append(plot.finish());
  drawing.append(legend(half_width, entries));
  drawing.height += page_margin / 2;
  return drawing;
}

}  // namespace gpubench
