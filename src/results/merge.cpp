#include "results/merge.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

#include "results/shard.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::string noted(const Run& run, const std::string& name) {
  return run.environment.contains(name) ? run.environment.at(name) : "";
}

std::string regime_of(const Run& run) {
  if (const auto tool = foreign_tool_of(run)) return *tool;
  const Settings& settings = run.settings;
  const bool flushed_by_reading = std::ranges::count(run.records, FlushMethod::read, flush_of) > 0;
  return fmt::format("--cache {}{} --load {}{}", name_of(settings.cache),
                     flushed_by_reading ? " (flushed by reading)" : "", name_of(settings.load),
                     settings.best ? " --best" : "");
}

// Shards belong together if they split the same inputs the same number of ways.
std::vector<std::string> missing_shards(const LoadedRuns& parts) {
  struct Sweep {
    std::string first_file;
    std::set<std::size_t> present;
  };
  std::map<std::pair<std::string, std::size_t>, Sweep> sweeps;
  for (std::size_t i = 0; i < parts.runs.size(); ++i) {
    const Run& run = parts.runs[i];
    if (noted(run, "shard").empty()) continue;
    const Shard shard = parse_shard(noted(run, "shard"));
    sweeps
        .try_emplace({noted(run, "inputs") + noted(run, "selection"), shard.count},
                     Sweep{parts.files[i], {}})
        .first->second.present.insert(shard.index);
  }
  std::vector<std::string> missing;
  for (const auto& [key, sweep] : sweeps) {
    for (Shard shard{0, key.second}; shard.index < shard.count; ++shard.index) {
      if (sweep.present.contains(shard.index)) continue;
      missing.push_back(
          fmt::format("shard {} of the sweep in {}", to_text(shard), sweep.first_file));
    }
  }
  return missing;
}

// Two entries are one only if their roofs are the same too. Each has its own part of the curve.
std::size_t index_among(const DeviceInfo& device, std::vector<DeviceInfo>& devices) {
  const auto identity = [](DeviceInfo one) {
    one.roofs.streaming.clear();
    one.roofs.disturbed.clear();
    return Json(one);
  };
  const auto index = static_cast<std::size_t>(
      std::ranges::find(devices, identity(device), identity) - devices.begin());
  if (index == devices.size()) devices.push_back(device);
  for (const StreamingPoint& point : device.roofs.streaming)
    add_to_curve(point, devices[index].roofs.streaming);
  return index;
}

}  // namespace

Merged merge_runs(const LoadedRuns& parts) {
  const Run& first = parts.runs.at(0);
  Merged merged{{true, first.environment, first.settings, {}, {}}, missing_shards(parts), {}};
  const std::string regime = regime_of(first);
  std::unordered_map<std::string, std::string> file_of_case;
  for (std::size_t i = 0; i < parts.runs.size(); ++i) {
    const Run& part = parts.runs[i];
    const std::string& file = parts.files[i];
    if (regime_of(part) != regime) {
      throw InputError(
          fmt::format("{} was run with {}, but {} with {}; merge only runs that are alike",
                      parts.files[0], regime, file, regime_of(part)));
    }
    if (!part.complete)
      merged.missing.push_back("the rest of " + file + "; finish it with run --resume");
    std::erase_if(merged.run.environment, [&](const auto& entry) {
      return entry.first != "date" && noted(part, entry.first) != entry.second;
    });
    for (const std::string& suite : part.settings.suites) {
      if (!contains(merged.run.settings.suites, suite)) merged.run.settings.suites.push_back(suite);
    }

    std::vector<std::size_t> places;
    for (const DeviceInfo& device : part.devices)
      places.push_back(index_among(device, merged.run.devices));
    for (Record record : part.records) {
      // Whole runs on twin devices are meant to repeat each other; shards are not.
      const DeviceInfo& device = part.devices.at(record.device);
      const bool is_one_share = !noted(part, "shard").empty() && part.devices.size() == 1;
      const std::string key = case_identity(record) + device.backend + device.name +
                              (is_one_share ? "" : device.id + device.uuid);
      record.device = places.at(record.device);
      if (const auto [earlier, is_new] = file_of_case.try_emplace(key, file); is_new) {
        merged.run.records.push_back(std::move(record));
      } else {
        merged.doubled.push_back(
            fmt::format("{}, in {} and {}", case_name(record), earlier->second, file));
      }
    }
  }
  merged.run.environment.erase("shard");
  merged.run.complete = merged.missing.empty();
  return merged;
}

}  // namespace gpubench
