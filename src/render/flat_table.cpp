#include "render/flat_table.hpp"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "support/json.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// A column is named by the path to its field, unless that hides the unit or says too little.
std::string heading_for(const std::string& path) {
  static const std::map<std::string, std::string> headings = {
      {"interval_us_0", "time_low_us"},
      {"interval_us_1", "time_high_us"},
      {"roofline_intensity", "intensity_flops_per_byte"},
      {"roofline_intensity_kind", "intensity_kind"},
      {"roofline_compute_roof", "compute_roof"},
      {"roofline_products", "products"},
      {"roofline_bound", "bound"},
      {"roofline_fraction", "roof_fraction"},
      {"roofline_above_roof", "above_roof"},
      {"measured_intensity_l1", "measured_flops_per_l1_byte"},
      {"measured_intensity_l2", "measured_flops_per_l2_byte"},
      {"measured_intensity_dram", "measured_flops_per_dram_byte"},
      {"launch_grid_0", "launch_grid_x"},
      {"launch_grid_1", "launch_grid_y"},
      {"launch_grid_2", "launch_grid_z"},
      {"launch_block_0", "launch_block_x"},
      {"launch_block_1", "launch_block_y"},
      {"launch_block_2", "launch_block_z"}};
  const auto heading = headings.find(path);
  return heading == headings.end() ? path : heading->second;
}

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
FlatCell cell_of(const T& value) {
  if constexpr (NamedEnum<T>) {
    return name_of(value);
  } else if constexpr (std::same_as<T, Value>) {
    return std::visit([](const auto& held) { return cell_of(held); }, value);
  } else if constexpr (std::same_as<T, bool> || std::same_as<T, std::string>) {
    return value;
  } else if constexpr (std::floating_point<T>) {
    return std::isfinite(value) ? FlatCell(value) : FlatCell();
  } else if constexpr (std::integral<T>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (std::same_as<T, std::vector<std::string>>) {
    return join(value, "; ");
  } else {
    return dump(value);
  }
}

// Columns in the order in which their names first came up.
class ColumnSet {
 public:
  explicit ColumnSet(std::size_t rows) : rows_(rows) {}

  // An absent struct still has its columns, so that they are the same for every device.
  template <class T>
  void put(std::size_t row, const std::string& path, const T& value, bool is_present = true) {
    const auto put_part = [&](std::string_view name, const auto& part) {
      put(row, std::string(path).append("_").append(name), part, is_present);
    };
    if constexpr (Optional<T>) {
      put(row, path, value.value_or(typename T::value_type{}), is_present && value.has_value());
    } else if constexpr (HasFields<T>) {
      for_each_field(value, put_part);
    } else if constexpr (requires { typename T::mapped_type; }) {
      for (const auto& [name, part] : value) put_part(name, part);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      for (std::size_t i = 0; i < value.size(); ++i) put_part(std::to_string(i), value.at(i));
    } else {
      const auto [position, is_new] = positions_.try_emplace(path, columns.size());
      if (is_new) columns.push_back({path, std::vector<FlatCell>(rows_)});
      if (is_present) columns[position->second].cells[row] = cell_of(value);
    }
  }

  std::vector<FlatColumn> columns;

 private:
  std::size_t rows_;
  std::unordered_map<std::string, std::size_t> positions_;
};

void put_fields(std::size_t row, const Run& run, const Record& record, ColumnSet& fields) {
  for_each_field(record, [&]<class T>(std::string_view name, const T& value) {
    if (name == "device") {
      fields.put(row, "device", run.devices.at(record.device).name);
      fields.put(row, "device_id", run.devices.at(record.device).id);
    } else if (name == "samples_us") {
      fields.put(row, "sample_count", record.samples_us.size());
    } else if constexpr (!std::same_as<T, Bindings> && !std::same_as<T, std::vector<SourceLine>>) {
      fields.put(row, std::string(name), value);
    }
  });
}

}  // namespace

std::vector<FlatColumn> flatten(const LoadedRuns& loaded) {
  std::size_t rows = 0;
  for (const Run& run : loaded.runs) rows += run.records.size();
  ColumnSet shapes(rows);
  ColumnSet knobs(rows);
  ColumnSet fields(rows);
  std::size_t row = 0;
  for (std::size_t i = 0; i < loaded.runs.size(); ++i) {
    const Run& run = loaded.runs[i];
    const auto date = run.environment.find("date");
    for (const Record& record : run.records) {
      for (const auto& [name, value] : record.shape) shapes.put(row, name, value);
      for (const auto& [name, value] : record.knobs) knobs.put(row, name, value);
      put_fields(row, run, record, fields);
      fields.put(row, "run", loaded.files[i]);
      fields.put(row, "run_date", date == run.environment.end() ? "" : date->second);
      fields.put(row, "run_complete", run.complete);
      ++row;
    }
  }
  if (rows == 0) return {};

  std::unordered_set<std::string> taken;
  const auto name_apart = [&](ColumnSet& set, const std::string& prefix) {
    for (FlatColumn& column : set.columns) {
      while (!taken.insert(column.name).second) column.name.insert(0, prefix);
    }
  };
  for (FlatColumn& column : fields.columns) column.name = heading_for(column.name);
  name_apart(fields, "_");
  name_apart(shapes, "shape_");
  name_apart(knobs, "knob_");

  std::vector<FlatColumn> table = std::move(fields.columns);
  const auto insert_after = [&](std::string_view name, ColumnSet& set) {
    table.insert(std::ranges::find(table, name, &FlatColumn::name) + 1,
                 std::move_iterator(set.columns.begin()), std::move_iterator(set.columns.end()));
  };
  insert_after("problem", shapes);
  insert_after("variant", knobs);
  return table;
}

}  // namespace gpubench
