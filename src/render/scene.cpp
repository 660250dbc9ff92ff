#include "render/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <ranges>

#include "model/roof_table.hpp"

namespace gpubench {
namespace {

// With less work than this, a case measures its own overhead and would only stretch the axes.
constexpr double least_telling_us = 1;

template <class Test>
bool any_spot(const Scene& scene, Test test) {
  return std::ranges::any_of(scene.points, [&](const Record* point) {
    return std::ranges::any_of(spots_of(*point), test);
  });
}

bool needs_slope(const Scene& scene, const std::string& name) {
  if (name == "link_both")
    return scene.points.empty() || std::ranges::any_of(scene.points, &Record::crosses_link);
  if (name == roof_of_level("l1")) return scene.points.empty() || has_measured_spots(scene);
  return !is_roof_of(Roof::Kind::dram_pattern, name) && !is_roof_of(Roof::Kind::link, name);
}

void choose_roofs(Scene& scene, const Roofs& roofs) {
  for (const auto& [name, gbps] : roofs.bandwidth_gbps) {
    if (needs_slope(scene, name)) scene.slopes[name] = gbps;
  }
  if (scene.points.empty()) scene.ceilings = roofs.compute_gflops;
  const auto add_ceiling = [&](const std::string& name, int products) {
    if (!roofs.compute_gflops.contains(name)) return;
    scene.ceilings[products == 1 ? name : fmt::format("{}/{}", name, products)] =
        roofs.compute_gflops.at(name) / products;
  };
  for (const Record* point : scene.points) {
    if (point->gflops > 0) add_ceiling(point->roofline.compute_roof, point->roofline.products);
    if (point->measured) add_ceiling(point->measured->compute_roof, 1);
  }
  for (auto* chosen : {&scene.slopes, &scene.ceilings})
    std::erase_if(*chosen, [](const auto& roof) { return !is_plottable(roof.second); });
}

// Every point is in view, and every ridge but the host link's, which lies far to the right.
void fit_axes(Scene& scene) {
  for (const double gflops : scene.ceilings | std::views::values) {
    scene.gflops.cover(gflops / 30, gflops * 1.3);
    for (const auto& [name, gbps] : scene.slopes) {
      if (name == "link_both" && !scene.points.empty()) continue;
      scene.intensity.cover(gflops / gbps / 8, gflops / gbps * 2);
    }
  }
  for (const Record* point : scene.points) {
    for (const Spot& spot : spots_of(*point)) {
      scene.intensity.cover(spot.intensity / 2, spot.intensity * 2);
      scene.gflops.cover(spot.gflops / 2, spot.gflops * 1.3);
    }
  }
}

}  // namespace

std::vector<Spot> spots_of(const Record& record) {
  std::vector<Spot> spots;
  const auto add = [&](const char* level, std::optional<double> intensity,
                       std::optional<double> gflops) {
    if (is_plottable(intensity) && is_plottable(gflops))
      spots.push_back({level, *intensity, *gflops});
  };
  add("", record.roofline.intensity, record.gflops);
  for (const char* level : {"dram", "l2", "l1"}) {
    if (record.measured && record.measured->intensity.contains(level))
      add(level, record.measured->intensity.at(level), record.measured->gflops);
  }
  return spots;
}

Scene scene_of(const DeviceInfo& device, const RecordGroup& candidates) {
  Scene scene;
  RecordGroup points = candidates;
  std::erase_if(points, [](const Record* record) { return spots_of(*record).empty(); });
  const std::size_t placeable = points.size();
  std::erase_if(points, [](const Record* record) { return record->roofline.bound == "launch"; });
  scene.points = without_tiny_cases(std::move(points), least_telling_us);
  scene.too_small = placeable - scene.points.size();
  choose_roofs(scene, device.roofs);
  fit_axes(scene);
  return scene;
}

bool has_measured_spots(const Scene& scene) { return any_spot(scene, &Spot::is_measured); }

std::string intensity_kinds(const Scene& scene) {
  if (!has_measured_spots(scene)) return "algorithmic";
  return any_spot(scene, std::not_fn(&Spot::is_measured)) ? "algorithmic and measured" : "measured";
}

}  // namespace gpubench
