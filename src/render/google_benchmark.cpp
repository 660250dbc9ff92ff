#include "render/google_benchmark.hpp"

#include <unordered_map>

#include "results/pairing.hpp"
#include "support/json_list.hpp"

namespace gpubench {
namespace {

// "matmul/tiled/m:64/n:64/k:64/TILE:16"
std::string benchmark_name(const Record& record, const std::string& conditions) {
  const Bindings knobs = record.race == Race::winner ? Bindings() : record.knobs;
  std::string name = record.problem + '/' + record.variant;
  for (const Bindings* bindings : {&record.shape, &knobs}) {
    for (const auto& [key, value] : *bindings) name += '/' + key + ':' + to_text(value);
  }
  return conditions.empty() ? name : name + '/' + conditions;
}

void add_measurements(const Record& record, Json& row) {
  const bool has_failed = !is_timed(record);
  if (has_failed) {
    row["error_occurred"] = true;
    row["error_message"] = outcome_of(record);
  }
  row["iterations"] = std::max<std::size_t>(record.samples_us.size(), 1);
  // There is one clock, and readers expect both. compare.py prints whole units only.
  const double time_ns = has_failed ? 0 : record.time_us.value_or(0) * 1e3;
  row["real_time"] = time_ns;
  row["cpu_time"] = time_ns;
  row["time_unit"] = "ns";
  if (record.race == Race::winner) row["label"] = to_text(record.knobs);
  if (record.profiled) row["profiled"] = 1;  // as a counter, which must be a number
  for (const auto& [name, value] : record.user_counters) row[name] = value;
  if (record.gbps) row["bytes_per_second"] = *record.gbps * 1e9;
  if (record.gflops) row["flops_per_second"] = *record.gflops * 1e9;
  if (record.headroom) row["headroom"] = *record.headroom;
  if (record.roofline.fraction) row["roof_fraction"] = *record.roofline.fraction;
}

Json context_of(const Run& run) {
  Json context = run.environment;
  context["executable"] = "gpubench";
  if (!run.devices.empty()) context["device"] = run.devices.front().name;
  context["json_schema_version"] = 1;
  return context;
}

}  // namespace

std::string to_google_benchmark(std::span<const Run> runs) {
  JsonWithList json({{"context", context_of(runs.front())}}, "benchmarks");
  std::unordered_map<std::string, std::pair<std::size_t, std::size_t>> families;  // index, size
  // A raced variant is its winner, named without knobs, so that two runs have the name in common.
  for (Pairing& pairing : pair_cases(runs, {}, Conditions(runs))) {
    // A row for a skipped case would have the time 0, and spoil compare.py's geometric mean.
    std::vector<Repeat>& repeats = pairing.before;
    std::erase_if(repeats, [](Repeat one) { return one.record->status == Status::skipped; });
    if (repeats.empty()) continue;
    const Record& first = *repeats.front().record;
    const std::string name = benchmark_name(first, pairing.conditions);
    auto& [family, instances] =
        families.try_emplace(first.problem + '/' + first.variant, families.size(), 0).first->second;
    for (std::size_t i = 0; i < repeats.size(); ++i) {
      Json row;
      row["name"] = name;
      row["family_index"] = family;
      row["per_family_instance_index"] = instances;
      row["run_name"] = name;
      row["run_type"] = "iteration";
      row["repetitions"] = repeats.size();
      row["repetition_index"] = i;
      row["threads"] = 1;
      add_measurements(*repeats[i].record, row);
      json.add(row);
    }
    ++instances;
  }
  return std::move(json).finish();
}

}  // namespace gpubench
