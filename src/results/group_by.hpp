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

}  // namespace gpubench
