#include "results/run.hpp"

#include <algorithm>

#include "results/group_by.hpp"

namespace gpubench {
namespace {

// A winner's fresh time may be slower than a loser's lucky one; it is still the winner.
bool ranks_before(const Record& a, const Record& b) {
  return std::pair(a.race != Race::winner, a.time_us) <
         std::pair(b.race != Race::winner, b.time_us);
}

}  // namespace

std::vector<RecordGroup> group_by_workload(std::span<const Record> records) {
  RecordGroup all;
  for (const Record& record : records) all.push_back(&record);
  return group_by(all, [](const Record& record) {
    return case_identity(record.problem, record.shape, "", {}) + std::to_string(record.device);
  });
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
  RecordGroup timed = group;
  std::erase_if(timed, [](const Record* record) { return !record->time_us; });
  RecordGroup best;
  for (const RecordGroup& configurations : group_by(timed, &Record::variant)) {
    best.push_back(std::ranges::min(
        configurations, [](const Record* a, const Record* b) { return ranks_before(*a, *b); }));
  }
  return best;
}

}  // namespace gpubench
