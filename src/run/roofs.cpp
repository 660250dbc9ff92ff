#include "run/roofs.hpp"

#include <fmt/format.h>

#include <set>

#include "backend/backend.hpp"
#include "measure/sampler.hpp"
#include "model/roof_table.hpp"
#include "results/roofline.hpp"
#include "support/embedded.hpp"
#include "support/json.hpp"
#include "support/streams.hpp"

namespace gpubench {
namespace {

constexpr std::string_view curve_name = "streaming";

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
    if (name == curve_name) roofs.streaming = read_cached(device).streaming;
  }
  replace_file(cache_file(device), dump(roofs));
}

Roofs with_best_dram(Roofs roofs) {
  const auto is_dram = [](const std::string& name) {
    return is_roof_of(Roof::Kind::dram_pattern, name);
  };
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
      is_roof_of(Roof::Kind::dram_pattern, roof) ||
      std::ranges::find(device.caches, roof, &CacheLevel::name) != device.caches.end();
  return std::ranges::any_of(plan, [&](const Workload& workload) {
    return std::ranges::any_of(workload.cases, [&](const Configuration& one) {
      if (!one.skip_reason.empty()) return false;
      if (is_roof_of(Roof::Kind::link, roof)) return one.variant->memory != Memory::device;
      return is_memory || roof == one.variant->compute_roof;
    });
  });
}

double fastest_sample_us(const Record& record) {
  return std::max(std::ranges::min(record.samples_us), resolution_us);
}

StreamingPoint point_of(const Workload& workload, CacheState cache) {
  return {cache, workload.instance.bytes};
}

// Of the curve's workloads.
Plan wanted_among(Plan whole, const WantedRoofs& wanted) {
  std::erase_if(whole, [&](const Workload& workload) {
    return wanted.cache == CacheState::cold && *find_value(workload.shape, "warm_only") == Value(1);
  });
  std::vector<StreamingPoint> points;
  for (const Workload& workload : whole) points.push_back(point_of(workload, wanted.cache));
  std::vector<bool> is_wanted(points.size(), !wanted.curve_at);
  for (const Traffic& bytes : wanted.curve_at.value_or(std::vector<Traffic>())) {
    for (const Neighbour& one : neighbours_of(bytes, wanted.cache, points))
      is_wanted[one.index] = true;
  }
  Plan chosen;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (is_wanted[i]) chosen.push_back(std::move(whole[i]));
  }
  return chosen;
}

}  // namespace

WantedRoofs every_roof() {
  return {[](const std::string& /*roof*/) { return true; }};
}

// Counters may find a precision that the variant did not declare, and need L1's roof too.
WantedRoofs roofs_needed_by(const Plan& plan, const DeviceInfo& device, const Settings& settings) {
  std::vector<Traffic> traffic;
  for (const Workload& workload : plan) traffic.push_back(workload.instance.bytes);
  return {[&](const std::string& roof) {
            return is_needed(roof, plan, device) ||
                   (settings.counters && !is_roof_of(Roof::Kind::link, roof));
          },
          settings.cache, std::move(traffic)};
}

RoofSurvey::RoofSurvey(CaseRunner& runner, RoofSource source, const WantedRoofs& wanted,
                       std::function<void(const std::string&)> on_each)
    : runner_(&runner), on_each_(std::move(on_each)), curve_cache_(wanted.cache) {
  if (source == RoofSource::none) return;
  if (source == RoofSource::cached) roofs_ = read_cached(runner.device());
  const auto is_missing = [&](const std::string& roof) {
    return !roofs_.bandwidth_gbps.contains(roof) && !roofs_.compute_gflops.contains(roof) &&
           wanted.has_roof(roof);
  };
  plan({is_missing, wanted.cache, wanted.curve_at}, roofs_.streaming);
}

void RoofSurvey::plan(const WantedRoofs& wanted, std::span<const StreamingPoint> known) {
  if (under_profiler()) return;  // its times would spoil them
  suites_ = load_roof_suites();
  std::erase_if(suites_, [&](const Suite& suite) { return !wanted.has_roof(suite.problem.name); });
  missing_ = make_plan(suites_, runner_->device());
  runner_->compile_ahead(missing_);
  curve_suites_ = load_streaming_suites();
  missing_points_ = wanted_among(make_plan(curve_suites_, runner_->device()), wanted);
  for (const Workload& workload : missing_points_)
    add_to_curve(point_of(workload, curve_cache_), wanted_points_);
  std::erase_if(missing_points_, [&](const Workload& workload) {
    return has_point(known, point_of(workload, curve_cache_));
  });
  runner_->compile_ahead(missing_points_);
}

bool RoofSurvey::review(std::span<const Record> records) {
  std::set<std::string> passed;
  std::vector<Traffic> beaten_at;
  for (const Record& record : records) {
    const RooflinePoint& point = record.roofline;
    if (point.above_roof) {
      passed.insert(point.bound == "compute" ? point.compute_roof : point.bound.value_or(""));
    } else if (beats_attainable_time(record)) {
      beaten_at.push_back(traffic_of(record));
    }
  }
  if (passed.empty() && beaten_at.empty()) return false;
  const auto was_passed = [&](const std::string& roof) {
    return passed.contains(roof) ||
           (passed.contains("dram") && is_roof_of(Roof::Kind::dram_pattern, roof)) ||
           (passed.contains("link") && is_roof_of(Roof::Kind::link, roof));
  };
  plan({was_passed, curve_cache_, std::move(beaten_at)}, {});
  finish();
  return true;
}

void RoofSurvey::note_roof(const Record& record) {
  double& roof = (record.gflops ? roofs_.compute_gflops : roofs_.bandwidth_gbps)[record.problem];
  roof = std::max(roof, record.flops.value_or(record.bytes) / fastest_sample_us(record) / 1e3);
}

// A GPU's samples scatter both ways, with the launch floor. A host's are only ever delayed.
void RoofSurvey::note_point(const Record& record) {
  const double time_us =
      runner_->device().is_gpu ? record.time_us.value_or(0) : fastest_sample_us(record);
  add_to_curve({record.cache, traffic_of(record), time_us}, roofs_.streaming);
}

void RoofSurvey::measure(const Plan& plan, Method method, void (RoofSurvey::*note)(const Record&)) {
  for_each_case(plan, [&](const Workload& workload, const Configuration& one) {
    if (!one.skip_reason.empty()) return;
    on_each_(workload.suite->problem.name);
    method.sampling = workload.suite->sampling;
    const Record record = runner_->measure(workload, one, method).record;
    if (is_failure(record.status)) {
      print_note(fmt::format("warning: the roof kernel {} is {}: {}", case_name(record),
                             name_of(record.status), record.reason.value_or("")));
    }
    if (!record.time_us) return;
    (this->*note)(record);
    const bool disturbed = record.throttled || record.telemetry.other_processes.value_or(0) > 0;
    if (disturbed && !contains(roofs_.disturbed, record.problem))
      roofs_.disturbed.push_back(record.problem);
  });
}

void RoofSurvey::finish() {
  // Streaming draws too little power to need rests.
  measure(missing_points_, {.cache = curve_cache_, .rests = false}, &RoofSurvey::note_point);
  // Warm, so that each run of a writing kernel pays for the lines that the last one left in cache.
  measure(missing_, {.cache = CacheState::warm}, &RoofSurvey::note_roof);
  if (!missing_.empty() || !missing_points_.empty()) write_cached(roofs_, runner_->device());
  Roofs used = with_best_dram(roofs_);
  std::erase_if(used.streaming,
                [&](const auto& point) { return !has_point(wanted_points_, point); });
  runner_->set_roofs(std::move(used));
}

}  // namespace gpubench
