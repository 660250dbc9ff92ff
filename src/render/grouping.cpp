#include "render/grouping.hpp"

#include <algorithm>

namespace gpubench {

const Record* largest_of(const RecordGroup& records) {
  return std::ranges::max(records, {}, [](const Record* record) {
    return std::tuple(record->bytes, record->flops, record->gbps);
  });
}

RecordGroup largest_of_each_variant(const RecordGroup& records) {
  RecordGroup largest;
  for (const RecordGroup& problem : group_by(records, &Record::problem)) {
    for (const RecordGroup& series : group_by(problem, &Record::variant))
      largest.push_back(largest_of(series));
  }
  return largest;
}

RecordGroup best_of_each_shape(std::span<const Record> records) {
  RecordGroup best;
  for (const RecordGroup& group : group_by_workload(records))
    std::ranges::copy(best_of_each_variant(group), std::back_inserter(best));
  return best;
}

RecordGroup without_tiny_cases(RecordGroup records, double least_time_us) {
  const auto is_tiny = [&](const Record* record) {
    return record->time_us.value_or(0) * record->roofline.fraction.value_or(1) < least_time_us;
  };
  if (!std::ranges::all_of(records, is_tiny)) std::erase_if(records, is_tiny);
  return records;
}

}  // namespace gpubench
