// What a roofline shows, whether it is drawn in a terminal or as SVG.
#pragma once

#include "render/axis.hpp"
#include "results/run.hpp"

namespace gpubench {

// One place of a record on the roofline.
struct Spot {
  std::string level;  // the memory whose measured bytes give the intensity; empty if algorithmic
  double intensity;
  double gflops;
};
std::vector<Spot> spots_of(const Record& record);

struct Scene {
  std::map<std::string, double> slopes;    // GB/s
  std::map<std::string, double> ceilings;  // GFLOP/s
  RecordGroup points;
  std::size_t too_small = 0;  // cases that are left out since they say nothing of the roofs
  Axis intensity;
  Axis gflops;
};

// Each variant's best configuration, for every shape.
RecordGroup best_of_each_shape(std::span<const Record> records);

// Without the cases that the roofs would let end sooner than this, unless that is all of them.
RecordGroup without_tiny_cases(RecordGroup records, double least_time_us);

// Holds the roofs that the points lie under or, if there is no point, all of them.
Scene scene_of(const DeviceInfo& device, const RecordGroup& candidates);

// "algorithmic", "measured", or "algorithmic and measured".
std::string intensity_kinds(const Scene& scene);

}  // namespace gpubench
