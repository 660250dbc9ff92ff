#include "run/device_run.hpp"

#include "results/roofline.hpp"
#include "run/plan_runner.hpp"
#include "run/progress.hpp"
#include "run/resume.hpp"
#include "run/sanitizer.hpp"
#include "suite/shard.hpp"

namespace gpubench {
namespace {

Plan plan_for(const Assignment& assignment, const DeviceInfo& device, std::size_t device_index) {
  Plan plan = make_plan(assignment.suites, device);
  if (plan.empty())
    throw InputError("no shape applies to " + device.id + R"(; see the shapes' "where")");
  if (assignment.settings.best) require_verifiable(plan);
  if (assignment.settings.sanitize) sanitizer_of(device).find();
  keep_share(plan, assignment.shard, assignment.settings.best);
  if (assignment.earlier) {
    require_same_device(assignment.earlier->devices.at(device_index), device);
    drop_finished(plan, *assignment.earlier, device_index);
  }
  return plan;
}

}  // namespace

void run_on_device(const Assignment& assignment, const std::string& device_choice,
                   std::size_t device_index, const Events& events) {
  const Settings& settings = assignment.settings;
  CaseRunner runner(device_choice, settings.timeout_seconds);
  const Plan plan = plan_for(assignment, runner.device(), device_index);

  // A resumed run keeps its roofs, so that all its records lie under the same ones.
  RoofSurvey roofs(runner, assignment.earlier ? RoofSource::none : assignment.roofs,
                   roofs_needed_by(plan, runner.device(), settings),
                   [&](const std::string& roof) { events.status("measuring the roofs: " + roof); });
  if (!settings.budget_seconds) runner.compile_ahead(plan);
  roofs.finish();
  if (assignment.earlier) runner.set_roofs(assignment.earlier->devices.at(device_index).roofs);
  events.device(device_index, runner.device());

  Progress progress(plan, runner.device(), settings.budget_seconds);
  std::vector<Record> past_their_limits;
  const auto starting = [&](const Workload& workload, const Configuration& one) {
    events.status(progress.starting(workload, one));
  };
  const auto finished = [&](Record record) {
    record.device = device_index;
    events.record(record);
    progress.finished(record);
    if (record.roofline.above_roof || beats_attainable_time(record))
      past_their_limits.push_back(std::move(record));
  };
  run_plan(runner, plan, settings, {starting, finished});
  if (!assignment.earlier && roofs.review(past_their_limits))
    events.device(device_index, runner.device());
}

}  // namespace gpubench
