#include "measure/roofs.hpp"

#include <fmt/format.h>

#include <set>

#include "measure/sampler.hpp"
#include "support/embedded.hpp"
#include "support/json.hpp"
#include "support/profiler.hpp"
#include "support/streams.hpp"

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

Roofs with_best_dram(Roofs roofs) {
  const auto is_dram = [](const std::string& name) { return name.starts_with("dram_"); };
  double best = 0;
  for (const auto& [name, gbps] : roofs.bandwidth_gbps) {
    if (is_dram(name)) best = std::max(best, gbps);
  }
  if (best > 0) roofs.bandwidth_gbps["dram"] = best;
  if (std::ranges::any_of(roofs.disturbed, is_dram)) roofs.disturbed.emplace_back("dram");
  return roofs;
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

RoofFilter every_roof() {
  return [](const std::string& /*roof*/) { return true; };
}

// Counters may find a precision that the variant did not declare, and need L1's roof too.
RoofFilter roofs_needed_by(const Plan& plan, const DeviceInfo& device, bool with_counters) {
  return [&, with_counters](const std::string& roof) {
    return is_needed(roof, plan, device) || (with_counters && !roof.starts_with("link"));
  };
}

RoofSurvey::RoofSurvey(Bench& bench, RoofSource source, const RoofFilter& wanted,
                       std::function<void(const std::string&)> on_each)
    : bench_(&bench), on_each_(std::move(on_each)) {
  if (source == RoofSource::none) return;
  if (source == RoofSource::cached) roofs_ = read_cached(bench.device());
  plan([&](const std::string& roof) {
    return !roofs_.bandwidth_gbps.contains(roof) && !roofs_.compute_gflops.contains(roof) &&
           wanted(roof);
  });
}

void RoofSurvey::plan(const RoofFilter& wanted) {
  if (under_profiler()) return;  // its times would spoil them
  suites_ = load_roof_suites();
  std::erase_if(suites_, [&](const Suite& suite) { return !wanted(suite.problem.name); });
  missing_ = make_plan(suites_, bench_->device());
  bench_->compile_ahead(missing_);
}

bool RoofSurvey::review(std::span<const Record> records) {
  std::set<std::string> passed;
  for (const Record& record : records) {
    const RooflinePoint& point = record.roofline;
    if (!point.above_roof) continue;
    passed.insert(point.bound == "compute" ? point.compute_roof : point.bound.value_or(""));
  }
  if (passed.empty()) return false;
  plan([&](const std::string& roof) {
    return passed.contains(roof) || passed.contains(roof.substr(0, roof.find('_')));
  });
  finish();
  return true;
}

void RoofSurvey::note(const Record& record) {
  if (is_failure(record.status)) {
    print_note(fmt::format("warning: the roof kernel {} is {}: {}", case_name(record),
                           name_of(record.status), record.reason.value_or("")));
  }
  if (!record.time_us) return;
  double& roof = (record.gflops ? roofs_.compute_gflops : roofs_.bandwidth_gbps)[record.problem];
  const double best_us = std::max(std::ranges::min(record.samples_us), resolution_us);
  roof = std::max(roof, record.flops.value_or(record.bytes) / best_us / 1e3);
  const bool disturbed = record.throttled || record.telemetry.other_processes.value_or(0) > 0;
  if (disturbed && !contains(roofs_.disturbed, record.problem))
    roofs_.disturbed.push_back(record.problem);
}

void RoofSurvey::finish() {
  // Warm, so that each run of a writing kernel pays for the lines that the last one left in cache.
  Method method{.cache = CacheState::warm};
  for (const Workload& workload : missing_) {
    method.sampling = workload.suite->sampling;
    for (const Configuration& one : workload.cases) {
      if (!one.skip_reason.empty()) continue;
      on_each_(workload.suite->problem.name);
      note(bench_->measure(workload, one, method).record);
    }
  }
  if (!missing_.empty()) write_cached(roofs_, bench_->device());

  bench_->set_roofs(with_best_dram(roofs_));
}

}  // namespace gpubench
