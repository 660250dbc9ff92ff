#include "render/run_markdown.hpp"

#include <fmt/format.h>

#include "render/markdown.hpp"
#include "render/numbers.hpp"
#include "results/doubts.hpp"
#include "results/roofline.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::string remarks_on(const Record& record) {
  std::vector<std::string> remarks;
  if (record.status != Status::ok) {
    remarks.push_back(is_timed(record) ? name_of(record.status) : outcome_of(record));
  }
  if (record.reference) remarks.emplace_back("reference");
  if (record.race) remarks.push_back(name_of(*record.race));
  std::ranges::move(doubts_on(record), std::back_inserter(remarks));
  return markdown_text(join(remarks, "; "));
}

Row markdown_row(const Record& record, const Record* vendor) {
  return {markdown_code(to_text(record.shape)),
          markdown_code(configuration_name(record)),
          format_time(record.time_us),
          format_ratio(record.headroom),
          format_number(record.gflops),
          format_number(record.gbps),
          markdown_text(record.roofline.bound.value_or("")),
          format_percent(telling_fraction(record)),
          format_ratio(speedup_over(vendor, record)),
          remarks_on(record)};
}

std::string tables_of(const Run& run) {
  std::vector<std::string> titles;
  std::map<std::string, std::vector<Row>> tables;
  const Vendors vendors(run);
  for (const RecordGroup& group : group_by_workload(run.records)) {
    const Record* vendor = vendors.beside(group);
    for (const Record* record : group) {
      const std::string title =
          fmt::format("{} on {}, {} cache, {} load", markdown_code(record->problem),
                      markdown_text(run.devices.at(record->device).name), name_of(record->cache),
                      name_of(record->load));
      std::vector<Row>& rows = tables[title];
      if (rows.empty()) titles.push_back(title);
      rows.push_back(markdown_row(*record, vendor));
    }
  }
  const std::vector<Column> columns = {
      {"shape", left}, {"variant", left}, {"time"},    {"headroom"},  {"GFLOP/s"},
      {"GB/s"},        {"bound", left},   {"of roof"}, {"vs vendor"}, {"remarks", left}};
  std::string text;
  for (const std::string& title : titles) {
    text += fmt::format("\n### {}\n\n{}", title, markdown_table(columns, tables.at(title)));
  }
  return text;
}

}  // namespace

std::string to_markdown(const LoadedRuns& loaded) {
  std::vector<std::string> sections;
  for (std::size_t i = 0; i < loaded.runs.size(); ++i) {
    const Run& run = loaded.runs[i];
    sections.push_back(fmt::format("## {}\n{}{}", markdown_code(loaded.files[i]),
                                   run.complete ? "" : "\n**This run is incomplete.**\n",
                                   tables_of(run)));
  }
  return join(sections, "\n");
}

}  // namespace gpubench
