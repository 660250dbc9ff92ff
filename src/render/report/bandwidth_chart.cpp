#include <fmt/format.h>

#include <utility>

#include "render/axis.hpp"
#include "render/numbers.hpp"
#include "render/report/captions.hpp"
#include "render/report/charts.hpp"
#include "render/report/measure.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr std::size_t most_bars = 24;
constexpr double bar_row_height = 18;
constexpr double bars_left = 390;
constexpr double bars_right = full_width - 200;

RecordGroup largest_without_flops(RecordGroup records, bool over_link) {
  std::erase_if(records, [&](const Record* record) {
    return !is_plottable(record->gbps) || record->gflops > 0 || record->crosses_link != over_link;
  });
  return largest_of_each_variant(records);
}

std::string standing_of(const Record& record) {
  if (record.status != Status::ok) return name_of(record.status);
  if (record.roofline.bound == "launch") return "launch-bound";
  return record.roofline.fraction ? format_percent(record.roofline.fraction) + " of roof" : "";
}

std::string bar_row(const Record& record, double y, double length) {
  const Box bar{bars_left, y - 5, bars_left + length, y + 5};
  return svg_text({bars_left - 8, y}, shortened(record.variant, 120),
                  record.vendor ? "end vendor" : "end") +
         svg_group(record.vendor ? "muted" : colour_class(0), svg_box(bar, "bar")) +
         svg_text({bars_right + 76, y}, bandwidth.text(*record.gbps), "end") +
         svg_text({full_width - page_margin, y}, standing_of(record), "muted end");
}

Drawing bars_under_roof(const Sheet& sheet, const RecordGroup& records, bool over_link) {
  RecordGroup bars = largest_without_flops(records, over_link);
  if (bars.empty()) return {};
  const std::size_t left_out = bars.size() - std::min(bars.size(), most_bars);
  bars.resize(bars.size() - left_out);

  const auto& roofs = sheet.device.roofs.bandwidth_gbps;
  const std::string roof = over_link ? "link_both" : "dram";
  const double roof_gbps = roofs.contains(roof) ? roofs.at(roof) : 0;
  Axis axis{0, *std::ranges::max(bars, {}, &Record::gbps)->gbps, bars_right - bars_left,
            Axis::Scale::linear};
  axis.cover(0, roof_gbps);

  Drawing rows{"", bar_row_height};
  std::string previous;
  for (const Record* record : bars) {
    const double y = rows.height + bar_row_height / 2;
    const std::string workload = workload_name(*record);
    if (std::exchange(previous, workload) != workload)
      rows.elements += svg_text({page_margin, y}, shortened(workload, 234), "muted");
    rows.elements +=
        svg_of_record(sheet.number_of(record), bar_row(*record, y, axis.position(*record->gbps)));
    rows.height += bar_row_height;
  }
  if (is_plottable(roof_gbps)) {
    const double x = bars_left + axis.position(roof_gbps);
    rows.elements += svg_line({x, bar_row_height - 3}, {x, rows.height}, "roof") +
                     svg_text({x, 6}, bandwidth.roof_text(roof, roof_gbps), "middle");
  }
  rows.height += 12;

  Drawing drawing =
      heading(full_width,
              over_link ? "Bandwidth over the host link" : "Bandwidth of problems without FLOPs",
              "Each variant's best configuration at its largest size; " + sheet.title());
  drawing.append(rows);
  if (!over_link && is_plottable(roof_gbps) && axis.high > roof_gbps) {
    drawing.append(footnote(
        full_width, "A bar can pass the DRAM roof when some of its bytes stay in a cache."));
  }
  if (left_out > 0)
    drawing.append(footnote(full_width, "No room for " + counted(left_out, "more variant") + '.'));
  return drawing;
}

}  // namespace

Drawing bandwidth_chart(const Sheet& sheet, const RecordGroup& records) {
  Drawing drawing = bars_under_roof(sheet, records, false);
  drawing.append(bars_under_roof(sheet, records, true));
  return drawing;
}

}  // namespace gpubench
