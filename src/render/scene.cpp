#include "render/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <ranges>

namespace gpubench {
namespace {

// With less work than this, a case measures its own overhead and would only stretch the axes.
constexpr double least_telling_us = 1;

bool is_measured(const Spot& spot) { return !spot.level.empty(); }

template <class Test>
bool any_spot(const Scene& scene, Test test) {
  return std::ranges::any_of(scene.points, [&](const Record* point) {
    return std::ranges::any_of(spots_of(*point), test);
  });
}

bool needs_slope(const Scene& scene, const std::string& name) {
  if (name == "link_both")
    return scene.points.empty() || std::ranges::any_of(scene.points, &Record::crosses_link);
  // On a GPU, shared memory and L1 are one memory, with one roof.
  if (name == "shared") return scene.points.empty() || any_spot(scene, is_measured);
  return !name.starts_with("dram_") && !name.starts_with("link");
}

void choose_roofs(Scene& scene, const Roofs& roofs) {
  for (const auto& [name, gbps] : roofs.bandwidth_gbps) {
    if (needs_slope(scene, name)) scene.slopes[name] = gbps;
  }
  if (scene.points.empty()) scene.ceilings = roofs.compute_gflops;
  for (const Record* point : scene.points) {
    const auto roof = roofs.compute_gflops.find(point->roofline.compute_roof);
    if (roof == roofs.compute_gflops.end()) continue;
    const int products = point->roofline.products;
    scene.ceilings[products == 1 ? roof->first : fmt::format("{}/{}", roof->first, products)] =
        roof->second / products;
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
  return spots;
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

std::string intensity_kinds(const Scene& scene) {
  if (!any_spot(scene, is_measured)) return "algorithmic";
  return any_spot(scene, std::not_fn(is_measured)) ? "algorithmic and measured" : "measured";
}

}  // namespace gpubench
