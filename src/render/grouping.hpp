// The ways in which charts sort records into groups, and pick among them.
#pragma once

#include <functional>
#include <unordered_map>

#include "results/run.hpp"

namespace gpubench {

// Groups come in the order of their first records.
template <class Key>
std::vector<RecordGroup> group_by(const RecordGroup& records, const Key& key_of) {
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

// Each variant's best configuration, for every shape.
RecordGroup best_of_each_shape(std::span<const Record> records);

// Without the cases that the roofs would let end sooner than this, unless that is all of them.
RecordGroup without_tiny_cases(RecordGroup records, double least_time_us);

}  // namespace gpubench
