#include <fmt/format.h>

#include "render/report/charts.hpp"
#include "render/report/measure.hpp"
#include "render/report/plot.hpp"
#include "render/scene.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr double plot_height = 290;
// Shapes with less work than this are in a suite to test its edges, not its speed.
constexpr double least_telling_us = 0.01;

struct Size {
  std::string title;
  std::function<double(const Record&)> of;
};

// The number in the shape, if only one varies. Otherwise bytes or, lacking those, their product.
Size size_for(const RecordGroup& records) {
  std::vector<std::string> names;
  for (const auto& [name, first] : records.front()->shape) {
    const auto differs = [&](const Record* record) {
      const Value* value = find_value(record->shape, name);
      return value != nullptr && *value != first;
    };
    if (as_real(first) && std::ranges::any_of(records, differs)) names.push_back(name);
  }
  if (names.size() != 1 && records.front()->bytes > 0) return {"Bytes moved", &Record::bytes};
  return {join(names, " × "), [names](const Record& record) {
            double product = 1;
            for (const auto& [name, value] : record.shape)
              product *= contains(names, name) ? as_real(value).value_or(0) : 1;
            return product;
          }};
}

// Words in a shape, such as a type, are no size: each gets a line of its own.
std::string series_name(const Record& record) {
  Bindings words = record.shape;
  std::erase_if(words, [](const Binding& binding) { return as_real(binding.value).has_value(); });
  return words.empty() ? record.variant : record.variant + ' ' + to_text(words);
}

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
  RecordGroup drawn = without_tiny_cases(records, least_telling_us);
  const Measure& measure = measure_of(drawn);
  const Size size = size_for(drawn);
  const auto size_of = [&](const Record* record) { return size.of(*record); };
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
  Plot plot(half_width, plot_height, {x, size.title, prefixed_tick},
            {y, fmt::format("{} ({})", measure.name, measure.unit),
             [&](double tick) { return prefixed_tick(tick * measure.scale); }});
  for (const auto& [name, rate] : roofs) {
    plot.add_roof(plot.at(x.low, rate), plot.at(x.high, rate), measure.roof_text(name, rate),
                  "roof");
  }

  std::vector<LegendEntry> entries;
  for (RecordGroup& series : group_by(drawn, series_name)) {
    std::ranges::stable_sort(series, {}, size_of);
    std::vector<Point> points;
    for (const Record* record : series)
      points.push_back(plot.at(size_of(record), *(record->*measure.value)));
    plot.add(draw_series(plot, sheet, series, points, entries.size()));
    entries.push_back(legend_entry(entries.size(), series_name(*series.front())));
  }

  Drawing drawing = heading(half_width, records.front()->problem, sheet.title());
  drawing.append(plot.finish());
  drawing.append(legend(half_width, entries));
  return drawing;
}

}  // namespace gpubench
