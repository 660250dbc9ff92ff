#include "render/report/sheet.hpp"

#include <fmt/format.h>

#include "results/conditions.hpp"

namespace gpubench {
namespace {

std::string regime_of(const Run& run, const Record& record, const Conditions& conditions) {
  if (const auto tool = foreign_tool_of(run)) return "timed by " + *tool;
  const bool names_flush = conditions.varies_in("flush") && flush_of(record) == FlushMethod::read;
  return fmt::format("{} cache{}, {} load", name_of(record.cache),
                     names_flush ? " (flushed by reading)" : "", name_of(record.load));
}

void adopt_roofs(Roofs& roofs, const Roofs& newer) {
  for (const auto& [name, gbps] : newer.bandwidth_gbps) roofs.bandwidth_gbps[name] = gbps;
  for (const auto& [name, gflops] : newer.compute_gflops) roofs.compute_gflops[name] = gflops;
}

}  // namespace

std::vector<Sheet> sheets_of(std::span<const Run> runs) {
  std::vector<Sheet> sheets;
  const Conditions conditions(runs);
  std::unordered_map<std::string, std::size_t> sheet_positions;
  std::unordered_map<std::string, std::size_t> case_positions;
  std::size_t number = 0;
  for (const Run& run : runs) {
    for (const Record& record : run.records) {
      const DeviceInfo& device = run.devices.at(record.device);
      const auto [found, is_new_sheet] =
          sheet_positions.try_emplace(conditions.label_of(run, record), sheets.size());
      if (is_new_sheet) sheets.push_back({device, regime_of(run, record, conditions)});
      Sheet& sheet = sheets[found->second];
      adopt_roofs(sheet.device.roofs, device.roofs);

      const auto [position, is_new_case] = case_positions.try_emplace(
          fmt::format("{}\n{}", found->second, case_identity(record)), sheet.records.size());
      if (is_new_case) {
        sheet.records.emplace_back();
        sheet.numbers.emplace_back();
      }
      sheet.records[position->second] = record;
      sheet.records[position->second].device = 0;
      sheet.numbers[position->second] = number++;
    }
  }
  return sheets;
}

}  // namespace gpubench
