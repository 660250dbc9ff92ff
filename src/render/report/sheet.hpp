// Runs, sorted into what may share a chart: one model of device, under one regime.
#pragma once

#include <functional>
#include <unordered_map>

#include "results/run.hpp"

namespace gpubench {

struct Sheet {
  DeviceInfo device;  // with the roofs of all its runs
  std::string regime;
  std::vector<Record> records;       // each case once, from the last run that has it
  std::vector<std::size_t> numbers;  // each one's place among the records of all runs

  std::string title() const { return device.name + ", " + regime; }
  std::size_t number_of(const Record* record) const { return numbers[record - records.data()]; }
};
std::vector<Sheet> sheets_of(std::span<const Run> runs);

// Groups come in the order of their first records.
template <class Key>
std::vector<RecordGroup> group_by(const RecordGroup& records, Key key_of) {
  std::vector<RecordGroup> groups;
  std::unordered_map<std::string, std::size_t> positions;
  for (const Record* record : records) {
    const auto [position, is_new] =
        positions.try_emplace(std::invoke(key_of, *record), groups.size());
    if (is_new) groups.emplace_back();
    groups[position->second].push_back(record);
  }
  return groups;
}

// The one that moves the most bytes; of those, the one that does the most FLOPs, then the fastest.
const Record* largest_of(const RecordGroup& records);

// Each variant of each problem, at its largest shape.
RecordGroup largest_of_each_variant(const RecordGroup& records);

}  // namespace gpubench
