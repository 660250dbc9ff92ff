// A run: records, with all that is needed to read them on another machine.
#pragma once

#include <span>

#include "model/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

struct Settings {
  std::vector<std::string> suites;
  CacheState cache = CacheState::cold;
  Load load = Load::burst;
  double timeout_seconds = 60;
  bool best = false;
  std::optional<double> budget_seconds;
  std::uint64_t seed = 1;
  bool counters = false;
  bool lines = false;
  bool sanitize = false;
  GPUBENCH_FIELDS(suites, cache, load, timeout_seconds, best, budget_seconds, seed, counters, lines,
                  sanitize)
};

struct Run {
  bool complete = false;
  std::map<std::string, std::string> environment;
  Settings settings;
  std::vector<DeviceInfo> devices;
  std::vector<Record> records;
  GPUBENCH_FIELDS(complete, environment, settings, devices, records)
};

bool is_all_skipped(const Run& run);

// The other tool that a run was imported from.
std::optional<std::string> foreign_tool_of(const Run& run);

// The records of one problem and shape on one device, which share a table.
using RecordGroup = std::vector<const Record*>;
std::vector<RecordGroup> group_by_workload(std::span<const Record> records);

// The fastest `ok` record of the vendor's library, or null.
const Record* vendor_record(const RecordGroup& group);

// A merged sweep may hold a workload's vendor record on another device of the same model.
class Vendors {
 public:
  explicit Vendors(const Run& run);
  const Record* beside(const RecordGroup& group) const;  // its own if it has one; may be null

 private:
  std::string key_of(const Record& record) const;

  const Run* run_;
  std::map<std::string, const Record*> by_model_;
};

// Each variant's fastest configuration, or its winner under --best. Timed records only.
RecordGroup best_of_each_variant(const RecordGroup& group);

}  // namespace gpubench
