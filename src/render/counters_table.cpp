#include "render/counters_table.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <ranges>

#include "render/numbers.hpp"
#include "render/text_table.hpp"

namespace gpubench {
namespace {

std::string after_a_gap(const std::string& table) { return table.empty() ? "" : '\n' + table; }

}  // namespace

std::string counters_table(const RecordGroup& shown) {
  std::vector<Row> rows;
  for (const Record* record : shown) {
    if (!record->counters || !record->measured) continue;
    const MeasuredPoint& point = *record->measured;
    Row row = {configuration_name(*record), point.gflops > 0 ? format_number(point.gflops) : ""};
    for (const auto* by_level : {&point.intensity, &point.gbps}) {
      for (const char* level : {"l1", "l2", "dram"}) {
        row.push_back(by_level->contains(level) ? format_number(by_level->at(level)) : "");
      }
    }
    row.push_back(format_percent(record->counters->achieved_occupancy));
    rows.push_back(std::move(row));
  }
  return after_a_gap(text_table({{"measured by counters", left},
                                 {"GFLOP/s"},
                                 {"L1 FLOP/B"},
                                 {"L2 FLOP/B"},
                                 {"DRAM FLOP/B"},
                                 {"L1 GB/s"},
                                 {"L2 GB/s"},
                                 {"DRAM GB/s"},
                                 {"occupancy"}},
                                rows));
}

std::string diagnoses(const RecordGroup& shown) {
  std::vector<Row> rows;
  for (const Record* record : shown) {
    // Without a look inside, all but a fault would repeat the table.
    const bool is_news =
        record->counters || !record->lines.empty() || (record->cause && is_fault(*record->cause));
    if (record->diagnosis && is_news)
      rows.push_back({configuration_name(*record), *record->diagnosis});
  }
  return after_a_gap(text_table({{"diagnosis", left}, {"", left}}, rows));
}

std::string worst_lines(const RecordGroup& shown) {
  constexpr std::size_t most_lines = 3;
  constexpr std::size_t most_characters = 100;
  std::string text;
  for (const Record* record : shown) {
    std::vector<Row> rows;
    for (const SourceLine& line : record->lines | std::views::take(most_lines)) {
      if (!line.cause) continue;
      std::string code = boost::trim_copy(line.text);
      if (code.size() > most_characters)
        code = code.substr(0, std::min(most_characters, code.rfind(' ', most_characters))) + " ...";
      rows.push_back({place_of(line), format_percent(line.waste_share),
                      format_percent(line.time_share), code});
      rows.push_back({"", "", "", "^ " + line.finding});
    }
    text += after_a_gap(
        text_table({{configuration_name(*record), left}, {"waste"}, {"time"}, {"", left}}, rows));
  }
  return text;
}

}  // namespace gpubench
