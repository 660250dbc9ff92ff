#include "measure/roofs.hpp"

#include <fmt/format.h>

#include "support/embedded.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

fs::path cache_file(const DeviceInfo& device) {
  const std::string key = fmt::format(
      "{} {} {} {} {} {} {} {}", GPUBENCH_VERSION, builtin_root().string(), device.name,
      device.uuid, device.driver, device.architecture, device.sm_count, dump(device.caches));
  return cache_folder("roofs") / (digest(key) + ".json");
}

Roofs read_cached(const DeviceInfo& device) {
  try {
    return Json::parse(try_read_file(cache_file(device)).value_or("")).get<Roofs>();
  } catch (const Json::exception&) {
    return {};  // missing or damaged: measure again
  }
}

void write_cached(Roofs roofs, const DeviceInfo& device) {
  for (const std::string& name : std::exchange(roofs.disturbed, {})) {
    roofs.bandwidth_gbps.erase(name);
    roofs.compute_gflops.erase(name);
  }
  replace_file(cache_file(device), dump(roofs));
}

bool is_needed(const std::string& roof, const Plan& plan, const DeviceInfo& device) {
  const bool is_memory =
      roof.starts_with("dram") ||
      std::ranges::find(device.caches, roof, &CacheLevel::name) != device.caches.end();
  return std::ranges::any_of(plan, [&](const Workload& workload) {
    return std::ranges::any_of(workload.cases, [&](const Configuration& one) {
      if (!one.skip_reason.empty()) return false;
      if (roof.starts_with("link")) return one.variant->memory != Memory::device;
      return is_memory || roof == one.variant->compute_roof;
    });
  });
}

}  // namespace

RoofSurvey::RoofSurvey(Bench& bench, RoofSource source, const Plan* plan) : bench_(&bench) {
  if (source == RoofSource::none) return;
  const DeviceInfo& device = bench.device();
  if (source == RoofSource::cached) roofs_ = read_cached(device);
  suites_ = load_roof_suites();
  std::erase_if(suites_, [&](const Suite& suite) {
    const std::string& roof = suite.problem.name;
    return roofs_.bandwidth_gbps.contains(roof) || roofs_.compute_gflops.contains(roof) ||
           (plan != nullptr && !is_needed(roof, *plan, device));
  });
  missing_ = make_plan(suites_, device);
  bench.compile_ahead(missing_);
}

void RoofSurvey::note(const Record& record) {
  if (is_failure(record.status)) {
    fmt::print(stderr, "warning: the roof kernel {} is {}: {}\n", case_name(record),
               name_of(record.status), record.reason.value_or(""));
  }
  if (!record.time_us) return;
  double& roof = (record.gflops ? roofs_.compute_gflops : roofs_.bandwidth_gbps)[record.problem];
  roof = std::max(roof, record.gflops.value_or(record.gbps.value_or(0)));
  const bool disturbed = record.throttled || record.telemetry.other_processes.value_or(0) > 0;
  if (disturbed && !contains(roofs_.disturbed, record.problem))
    roofs_.disturbed.push_back(record.problem);
}

void RoofSurvey::finish(const std::function<void(const std::string& roof)>& on_each) {
  // Warm, so that each run of a writing kernel pays for the lines that the last one left in cache.
  const Regime regime{CacheState::warm, Load::burst};
  for (const Workload& workload : missing_) {
    for (const Configuration& one : workload.cases) {
      if (!one.skip_reason.empty()) continue;
      on_each(workload.suite->problem.name);
      note(bench_->measure(workload, one, regime, workload.suite->sampling).record);
    }
  }
  if (!missing_.empty()) write_cached(roofs_, bench_->device());

  double best_dram = 0;
  for (const auto& [name, gbps] : roofs_.bandwidth_gbps) {
    if (name.starts_with("dram_")) best_dram = std::max(best_dram, gbps);
  }
  if (best_dram > 0) roofs_.bandwidth_gbps["dram"] = best_dram;
  if (std::ranges::any_of(roofs_.disturbed,
                          [](const std::string& name) { return name.starts_with("dram_"); })) {
    roofs_.disturbed.emplace_back("dram");
  }
  bench_->set_roofs(roofs_);
}

}  // namespace gpubench
