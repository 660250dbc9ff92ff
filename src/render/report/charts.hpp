// The charts that have axes. Each takes some of a sheet's best_of_each_shape(), and gives an empty
// drawing if they hold nothing for it to show.
#pragma once

#include "render/report/sheet.hpp"
#include "render/report/svg.hpp"

namespace gpubench {

inline constexpr double full_width = 880;
inline constexpr double half_width = 540;

Drawing roofline_chart(const Sheet& sheet, RecordGroup records);

// Cases without FLOPs have no place on a roofline; these are bars against the DRAM roof.
Drawing bandwidth_chart(const Sheet& sheet, const RecordGroup& records);

// For the records of one problem.
Drawing size_chart(const Sheet& sheet, const RecordGroup& records);

}  // namespace gpubench
