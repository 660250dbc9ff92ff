#include "render/flat.hpp"

#include "support/json.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct FlatTable {
  std::vector<std::string> columns;
  std::vector<Json> rows;
};

Json measurements_of(const Record& record, const DeviceInfo& device) {
  const RooflinePoint& point = record.roofline;
  return {{"device", device.name},
          {"status", record.status},
          {"cache", record.cache},
          {"load", record.load},
          {"time_us", record.time_us},
          {"gflops", record.gflops},
          {"gbps", record.gbps},
          {"flops", record.flops},
          {"bytes", record.bytes},
          {"intensity_flops_per_byte", point.intensity},
          {"compute_roof", point.compute_roof},
          {"bound", point.bound},
          {"roof_fraction", point.fraction},
          {"relative_error", record.relative_error},
          {"reason", record.reason}};
}

FlatTable flatten(std::span<const Run> runs) {
  FlatTable table;
  table.columns = {"problem", "variant"};
  std::vector<std::string> rest;
  for (const Run& run : runs) {
    for (const Record& record : run.records) {
      Json row = {{"problem", record.problem}, {"variant", record.variant}};
      const Json measurements = measurements_of(record, run.devices.at(record.device));
      for (const Bindings* bindings : {&record.shape, &record.knobs}) {
        for (const auto& [name, value] : *bindings) {
          const std::string column =
              row.contains(name) || measurements.contains(name) ? "parameter_" + name : name;
          if (!contains(table.columns, column)) table.columns.push_back(column);
          row[column] = value;
        }
      }
      if (rest.empty()) {
        for (const auto& [name, value] : measurements.items()) rest.push_back(name);
      }
      row.update(measurements);
      table.rows.push_back(std::move(row));
    }
  }
  table.columns.insert(table.columns.end(), rest.begin(), rest.end());
  return table;
}

// A leading apostrophe keeps a spreadsheet from reading a name as a formula.
std::string csv_field(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : dump(value);
  std::string text = value;
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string to_csv(std::span<const Run> runs) {
  const FlatTable table = flatten(runs);
  std::string text = join(table.columns, ",") + '\n';
  for (const Json& row : table.rows) {
    std::vector<std::string> fields;
    for (const std::string& column : table.columns)
      fields.push_back(csv_field(row.value(column, Json())));
    text += join(fields, ",") + '\n';
  }
  return text;
}

std::string to_flat_json(std::span<const Run> runs) { return dump(flatten(runs).rows, 1) + '\n'; }

}  // namespace gpubench
