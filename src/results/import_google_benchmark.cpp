#include <fmt/format.h>

#include <ranges>
#include <unordered_map>

#include "results/importers.hpp"
#include "results/statistics.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// One benchmark's rows. A file may hold its repetitions, its aggregates, or both.
struct Benchmark {
  std::string name;
  int namesakes_before = 0;  // two families may have one name
  std::vector<const Json*> repetitions;
  std::map<std::string, const Json*> aggregates;
};

std::optional<double> number_in(const Json& row, const std::string& key) {
  return row.value(key, Json()).get<std::optional<double>>();
}

double real_time_us(const Json& row) {
  static const std::map<std::string, double> units_us = {
      {"ns", 1e-3}, {"us", 1}, {"ms", 1e3}, {"s", 1e6}};
  const auto unit = units_us.find(row.value("time_unit", "ns"));
  if (unit == units_us.end()) {
    throw InputError(fmt::format("{} has the time unit {}; it must be ns, us, ms or s",
                                 dump(row.at("name")), dump(row.at("time_unit"))));
  }
  return row.at("real_time").get<std::optional<double>>().value_or(0) * unit->second;
}

// The benchmark's name, and the aggregate's if the row is one. Old files mark it by a suffix alone.
std::pair<std::string, std::string> names_in(const Json& row) {
  const std::string name = row.at("name");
  if (row.contains("run_name")) return {row.at("run_name"), row.value("aggregate_name", "")};
  const std::size_t last = name.rfind('_');
  if (last != std::string::npos && row.value("run_type", "") != "iteration" &&
      contains(std::array{"mean", "median", "stddev", "cv"}, name.substr(last + 1))) {
    return {name.substr(0, last), name.substr(last + 1)};
  }
  return {name, ""};
}

// Old files number no families, but a namesake's repetitions start again.
bool belongs_to(const Benchmark& benchmark, const Json& row, bool is_aggregate) {
  const Json& known = benchmark.repetitions.empty() ? *benchmark.aggregates.begin()->second
                                                    : *benchmark.repetitions.front();
  const auto agrees_on = [&](const char* key) {
    return known.value(key, Json()) == row.value(key, Json());
  };
  if (!agrees_on("family_index") || !agrees_on("per_family_instance_index")) return false;
  return is_aggregate || (benchmark.aggregates.empty() &&
                          !(row.contains("repetition_index") && agrees_on("repetition_index")));
}

std::vector<Benchmark> benchmarks_in(const Json& rows) {
  std::vector<Benchmark> benchmarks;
  std::unordered_map<std::string, std::size_t> latest;
  for (const Json& row : rows) {
    if (row.contains("big_o") || row.contains("rms")) continue;  // fits over a family, not times
    const auto [name, aggregate] = names_in(row);
    const auto [position, is_new] = latest.try_emplace(name, benchmarks.size());
    if (is_new || !belongs_to(benchmarks[position->second], row, !aggregate.empty())) {
      const int namesakes = is_new ? 0 : benchmarks[position->second].namesakes_before + 1;
      position->second = benchmarks.size();
      benchmarks.push_back({name, namesakes, {}, {}});
    }
    Benchmark& benchmark = benchmarks[position->second];
    if (aggregate.empty()) {
      benchmark.repetitions.push_back(&row);
    } else {
      benchmark.aggregates[aggregate] = &row;
    }
  }
  return benchmarks;
}

// "copy/pinned/8/n:64/threads:2" is the problem copy, its variant pinned, the shape arg0=8 n=64,
// and the knob threads=2.
Record case_named(const std::string& name) {
  constexpr std::array clocks = {"manual_time", "real_time", "process_time"};
  constexpr std::array settings = {"min_time", "min_warmup_time", "iterations", "repeats",
                                   "threads"};
  Record record;
  record.problem = name.substr(0, name.find('/'));
  std::vector<std::string> words;
  for (const auto& range : name | std::views::split('/') | std::views::drop(1)) {
    const std::string part(range.begin(), range.end());
    const std::size_t colon = part.find(':');
    const bool is_named = colon != std::string::npos && part.find("::") != colon;
    std::string key = is_named ? part.substr(0, colon) : "";
    const std::string text = is_named ? part.substr(colon + 1) : part;
    Value value = value_from_text(text);
    // 1.1 and 1.10 name two benchmarks; the library's own settings have fixed decimals.
    if (to_text(value) != text && !contains(settings, key)) value = text;
    if (contains(clocks, part) || (!is_named && !as_real(value) && record.shape.empty())) {
      words.push_back(part);
      continue;
    }
    Bindings& bindings = contains(settings, key) ? record.knobs : record.shape;
    if (key.empty() || find_value(bindings, key) != nullptr) {
      key = fmt::format("arg{}", bindings.size());
    }
    bindings.push_back({key, value});
  }
  record.variant = words.empty() ? std::string(only_variant) : join(words, "/");
  return record;
}

// A rate is for its own row's time; the bytes behind it are the same in every row.
ImportedTime time_like(const Json& row, double time_us, std::optional<double> margin_us) {
  std::optional<double> rate = number_in(row, "bytes_per_second");
  if (rate) *rate *= real_time_us(row) / time_us;
  return {time_us, margin_us, rate};
}

// Every number that is not one of the library's own.
void add_user_counters(const std::vector<const Json*>& rows, Record& record) {
  constexpr std::array own = {"family_index",     "per_family_instance_index",
                              "repetitions",      "repetition_index",
                              "threads",          "iterations",
                              "real_time",        "cpu_time",
                              "bytes_per_second", "profiled"};
  std::map<std::string, std::vector<double>> values;
  for (const Json* row : rows) {
    for (const auto& [name, value] : row->items()) {
      if (value.is_number() && !contains(own, name)) values[name].push_back(value);
    }
  }
  for (const auto& [name, all] : values) record.user_counters[name] = interquartile_mean(all).value;
  if (const Json label = rows.front()->value("label", Json()); label.is_string())
    record.notes["label"] = label;
}

void time_from_repetitions(const std::vector<const Json*>& rows, Record& record) {
  for (const Json* row : rows) {
    record.profiled = record.profiled || row->contains("profiled");  // from `gpubench export`
    if (row->value("error_occurred", false)) {
      record.status = Status::crashed;
      record.reason = row->value("error_message", "");
      return;
    }
    if (row->value("skipped", false)) record.reason = row->value("skip_message", "");
  }
  if (record.reason) return;
  for (const Json* row : rows) record.samples_us.push_back(real_time_us(*row));
  add_user_counters(rows, record);
  const Estimate estimate = interquartile_mean(record.samples_us);
  set_imported_time(record, time_like(*rows.front(), estimate.value, estimate.margin));
}

void time_from_aggregates(const std::map<std::string, const Json*>& rows, Record& record) {
  const auto centre = rows.contains("median") ? rows.find("median") : rows.find("mean");
  if (centre == rows.end()) return set_imported_time(record, {});
  const Json& row = *centre->second;
  add_user_counters({&row}, record);
  std::optional<double> margin_us;
  if (rows.contains("stddev")) {
    const Json& deviation = *rows.at("stddev");
    margin_us = margin_of_mean(real_time_us(deviation), integer_in(deviation, "repetitions"));
  }
  set_imported_time(record, time_like(row, real_time_us(row), margin_us));
}

}  // namespace

Run import_google_benchmark(const Json& file) {
  const Json context = file.value("context", Json::object());
  Run run;
  for (const auto& [name, value] : context.items()) {
    if (value.is_string()) run.environment[name] = value;
  }
  run.environment["imported_from"] = "Google Benchmark";
  run.settings.cache = CacheState::warm;  // it runs a benchmark in a loop
  run.settings.load = Load::sustained;
  // The file names no processor, and the host's name changes from one CI job to the next.
  run.devices.push_back(
      {.id = "cpu", .backend = "cpu", .name = "host", .sm_count = integer_in(context, "num_cpus")});

  for (const Benchmark& benchmark : benchmarks_in(file.at("benchmarks"))) {
    Record& record = run.records.emplace_back(case_named(benchmark.name));
    if (benchmark.namesakes_before > 0)
      record.variant += fmt::format("#{}", benchmark.namesakes_before + 1);
    record.cache = run.settings.cache;
    record.load = run.settings.load;
    if (benchmark.repetitions.empty()) {
      time_from_aggregates(benchmark.aggregates, record);
    } else {
      time_from_repetitions(benchmark.repetitions, record);
    }
  }
  return run;
}

}  // namespace gpubench
