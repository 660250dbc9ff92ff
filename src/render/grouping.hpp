// The ways in which charts sort records into groups, and pick among them.
#pragma once

#include "results/group_by.hpp"

namespace gpubench {

// The one that moves the most bytes; of those, the one that does the most FLOPs, then the fastest.
const Record* largest_of(const RecordGroup& records);

// Each variant of each problem, at its largest shape.
RecordGroup largest_of_each_variant(const RecordGroup& records);

// Each variant's best configuration, for every shape.
RecordGroup best_of_each_shape(std::span<const Record> records);

// Without the cases that the roofs would let end sooner than this, unless that is all of them.
RecordGroup without_tiny_cases(RecordGroup records, double least_time_us);

}  // namespace gpubench
