// What a roofline shows, whether it is drawn in a terminal or as SVG.
#pragma once

#include "render/axis.hpp"
#include "render/grouping.hpp"

namespace gpubench {

// One place of a record on the roofline.
struct Spot {
  std::string level;  // the memory whose measured bytes give the intensity; empty if algorithmic
  double intensity;
  double gflops;

  bool is_measured() const { return !level.empty(); }
  std::string letter() const { return level == "dram" ? "D" : level.substr(level.empty() ? 0 : 1); }
};
// The algorithmic one first, then DRAM, L2 and L1, of those that the record has.
std::vector<Spot> spots_of(const Record& record);

struct Scene {
  std::map<std::string, double> slopes;    // GB/s
  std::map<std::string, double> ceilings;  // GFLOP/s
  RecordGroup points;
  std::size_t too_small = 0;  // cases that are left out since they say nothing of the roofs
  Axis intensity;
  Axis gflops;
};

// Holds the roofs that the points lie under or, if there is no point, all of them.
Scene scene_of(const DeviceInfo& device, const RecordGroup& candidates);

bool has_measured_spots(const Scene& scene);

// "algorithmic", "measured", or "algorithmic and measured".
std::string intensity_kinds(const Scene& scene);

}  // namespace gpubench
