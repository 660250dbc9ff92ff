#include "results/run.hpp"

#include <algorithm>
#include <unordered_map>

namespace gpubench {
namespace {

// A winner's fresh time may be slower than a loser's lucky one; it is still the winner.
bool ranks_before(const Record& a, const Record& b) {
  return std::pair(a.race != Race::winner, a.time_us) <
         std::pair(b.race != Race::winner, b.time_us);
}

}  // namespace

std::vector<RecordGroup> group_by_workload(std::span<const Record> records) {
  std::vector<RecordGroup> groups;
  std::unordered_map<std::string, std::size_t> positions;
  for (const Record& record : records) {
    const std::string key =
        case_identity(record.problem, record.shape, "", {}) + std::to_string(record.device);
    const auto [position, is_new] = positions.try_emplace(key, groups.size());
    if (is_new) groups.emplace_back();
    groups[position->second].push_back(&record);
  }
  return groups;
}

const Record* vendor_record(const RecordGroup& group) {
  const Record* best = nullptr;
  for (const Record* record : group) {
    if (!record->vendor || record->status != Status::ok || !record->time_us) continue;
    if (best == nullptr || ranks_before(*record, *best)) best = record;
  }
  return best;
}

RecordGroup best_of_each_variant(const RecordGroup& group) {
  RecordGroup best;
  std::unordered_map<std::string, std::size_t> positions;
  for (const Record* record : group) {
    if (!record->time_us) continue;
    const auto [position, is_new] = positions.try_emplace(record->variant, best.size());
    if (is_new) best.push_back(record);
    if (ranks_before(*record, *best[position->second])) best[position->second] = record;
  }
  return best;
}

}  // namespace gpubench
