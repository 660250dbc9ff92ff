#include <fmt/format.h>

#include "results/importers.hpp"
#include "results/statistics.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

// An empty list is written as null, over which a loop runs no times, or is left out.
const Json& list_in(const Json& object, const std::string& key) {
  static const Json none;
  return object.contains(key) ? object.at(key) : none;
}

// Older files have an object in place of a list of named entries.
std::vector<std::pair<std::string, const Json*>> named_in(const Json& object,
                                                          const std::string& key) {
  const Json& entries = list_in(object, key);
  std::vector<std::pair<std::string, const Json*>> named;
  for (const auto& [name, entry] : entries.items())
    named.emplace_back(entries.is_object() ? name : entry.value("tag", entry.value("name", "")),
                       &entry);
  return named;
}

// Numbers are written as strings, except in the oldest files.
Value typed_value(const Json& entry) {
  if (entry.at("value").is_null()) return "";  // an infinity
  Value value = entry.at("value");
  return entry.at("type") == "string" || as_real(value) ? value : value_from_text(to_text(value));
}

// Summaries had names before they had tags.
bool is_tagged(const std::string& summary, const std::string& tag) {
  static const std::map<std::string, std::string> tags = {
      {"Average GPU Time (Cold)", "nv/cold/time/gpu/mean"},
      {"GPU Relative Standard Deviation (Cold)", "nv/cold/time/gpu/stdev/relative"},
      {"Number of Samples (Cold)", "nv/cold/sample_size"},
      {"Average Global Memory Throughput", "nv/cold/bw/global/bytes_per_second"},
      {"Average GPU Time (Batch)", "nv/batch/time/gpu/mean"}};
  const auto old_name = tags.find(summary);
  return (old_name == tags.end() ? summary : old_name->second) == tag;
}

std::optional<double> summary_of(const Json& state, const std::string& tag) {
  for (const auto& [name, summary] : named_in(state, "summaries")) {
    if (!is_tagged(name, tag)) continue;
    if (summary->contains("value")) return as_real(typed_value(summary->at("value")));
    for (const auto& [key, entry] : named_in(*summary, "data")) {
      if (key == "value") return as_real(typed_value(*entry));
    }
  }
  return std::nullopt;
}

struct Measurement {
  std::string_view name;
  std::string_view clock;
  CacheState cache;
};

// A state's time is the first of these that it has.
constexpr std::array<Measurement, 3> measurements = {{{"cold", "gpu", CacheState::cold},
                                                      {"batch", "gpu", CacheState::warm},
                                                      {"cpu_only", "cpu", CacheState::warm}}};

// Returns whether the time is the host's.
bool read_time(const Json& state, Record& record) {
  for (const auto& [name, clock, cache] : measurements) {
    const auto summary = [&](std::string_view tag) {
      return summary_of(state, fmt::format("nv/{}/{}", name, tag));
    };
    const auto seconds = summary(fmt::format("time/{}/mean", clock));
    if (!seconds) continue;
    ImportedTime time{*seconds * 1e6, std::nullopt, summary("bw/global/bytes_per_second")};
    if (const auto noise = summary(fmt::format("time/{}/stdev/relative", clock))) {
      time.margin_us = margin_of_mean(*noise * time.time_us, summary("sample_size").value_or(0));
    }
    record.cache = cache;
    set_imported_time(record, time);
    return clock == "cpu";
  }
  set_imported_time(record, {});
  return false;
}

DeviceInfo device_from(const Json& device) {
  const int compute_capability = integer_in(device, "sm_version") / 10;
  int ordinal = 0;
  read_into(device.at("id"), ordinal);
  return {.id = fmt::format("cuda:{}", ordinal),
          .backend = "cuda",
          .name = device.at("name"),
          .architecture = fmt::format("sm_{}", compute_capability),
          .is_gpu = true,
          .compute_capability = compute_capability,
          .sm_count = integer_in(device, "number_of_sms"),
          .clock_mhz = device.value("sm_default_clock_rate", 0.0) / 1e6,
          .memory_bytes = integer_in<std::int64_t>(device, "global_memory_size")};
}

std::size_t position_of(const std::string& id, std::vector<DeviceInfo>& devices) {
  const std::size_t position = std::ranges::find(devices, id, &DeviceInfo::id) - devices.begin();
  if (position == devices.size() && id == "cpu") {
    devices.push_back({.id = id, .backend = id, .name = "host"});
  }
  return position;
}

}  // namespace

Run import_nvbench(const Json& file) {
  Run run;
  run.environment["imported_from"] = "nvbench";
  for (const Json& device : list_in(file, "devices")) run.devices.push_back(device_from(device));

  for (const Json& benchmark : file.at("benchmarks")) {
    for (const Json& state : list_in(benchmark, "states")) {
      Record& record = run.records.emplace_back();
      record.problem = benchmark.at("name");
      record.variant = only_variant;
      // Not the state's name, which holds the device's ordinal.
      for (const auto& [name, axis] : named_in(state, "axis_values"))
        record.shape.push_back({name, typed_value(*axis)});
      bool on_host = run.devices.empty() || run.devices.front().id == "cpu";
      if (state.value("is_skipped", false)) {
        record.reason = state.value("skip_reason", "");
        // An exception in a benchmark is stored as a skip.
        if (record.reason->starts_with("Unexpected error:")) record.status = Status::crashed;
      } else {
        on_host = read_time(state, record) || on_host;
      }
      record.device =
          position_of(on_host ? "cpu" : "cuda:" + dump(state.at("device")), run.devices);
    }
  }
  return run;
}

}  // namespace gpubench
