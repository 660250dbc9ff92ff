#include "measure/measurer.hpp"

#include <fmt/format.h>

#include <cmath>

#include "measure/fresh_inputs.hpp"
#include "measure/printed_text.hpp"
#include "model/roof_table.hpp"
#include "results/statistics.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

double to_nanoseconds(double time_us) { return std::round(time_us * 1e3) / 1e3; }

void note_timing(const Timing& timing, Record& record) {
  record.time_us = to_nanoseconds(timing.time_us);
  record.interval_us = {to_nanoseconds(std::max(0.0, timing.time_us - timing.margin_us)),
                        to_nanoseconds(timing.time_us + timing.margin_us)};
  std::ranges::transform(timing.samples_us, std::back_inserter(record.samples_us), to_nanoseconds);
  record.launch_floor_us = to_nanoseconds(timing.floor_us);
  if (timing.clock_mhz) record.clock_mhz = std::round(*timing.clock_mhz);
  if (timing.host_us) record.host_us = std::round(10 * *timing.host_us) / 10;
  record.waits_for_host = timing.waits_for_host;
  record.stopped = timing.stopped;
  record.sampling_seconds = std::round(1e6 * timing.seconds) / 1e6;
}

// Of a case in which nothing was found wrong.
std::optional<std::string> why_unverified(const Request& request,
                                          const std::vector<std::string>& unchecked,
                                          bool saw_nonzero_answer) {
  if (std::ranges::none_of(request.buffers, is_written, &Buffer::role))
    return R"(the problem has no output to check; give a buffer the role "out" or "inout")";
  if (std::cmp_equal(unchecked.size(),
                     std::ranges::count_if(request.buffers, is_written, &Buffer::role)))
    return R"(the problem has no "reference")";
  if (!unchecked.empty()) return "there is nothing to check " + join(unchecked) + " against";
  if (!saw_nonzero_answer) {
    return "the reference gives only zeros, infinities or NaN, which proves nothing; see the "
           R"(inputs and "constants")";
  }
  if (request.is_lone_reference)
    return R"(it is its own reference; add a plain variant, and name that as the "reference")";
  return std::nullopt;
}

std::vector<std::string> outputs_missing_from(const Answer& answer, const Request& request) {
  std::vector<std::string> names;
  for (const Buffer& buffer : request.buffers) {
    if (is_written(buffer.role) && !answer.outputs.contains(buffer.name))
      names.push_back(buffer.name);
  }
  return names;
}

// Returns the wall time of the run.
double verify_first_run_us(const PreparedVariant& subject, Verifier& verifier, Answer& answer) {
  const double run_us = subject.run_once_us(Poison::nan, "in its first run");
  keep_what_is_printed(false);
  const std::optional<std::string> fault = verifier.fault_in_outputs(answer, Poison::nan);
  if (!fault) return run_us;
  subject.run_once_us(Poison::zeros, "in its second run");
  const bool needs_zeros = !verifier.fault_in_outputs(answer, Poison::zeros);
  throw CaseError(
      Status::wrong,
      *fault + (needs_zeros ? "\nit is right only if its output starts as zeros; clear it in "
                              R"(the variant, or make the buffer "inout" with "value": 0)"
                            : ""));
}

bool may_compute_in_fp16(std::span<const Operand> operands, const Record& record) {
  return record.roofline.compute_roof == "fp16" ||
         (!is_roof_of(Roof::Kind::tensor, record.roofline.compute_roof) &&
          std::ranges::any_of(operands,
                              [](const Operand& one) { return size_of(one.buffer().type) <= 2; }));
}

}  // namespace

Record Measurer::measure(const Request& request) {
  keep_what_is_printed(false);
  const auto range = context_.device.name_range(case_name(request.record));
  context_.load_controller.take_rests(request.method.rests && context_.info.is_gpu);
  Record record = request.record;
  try {
    if (request.method.inspections.lines) prepare_for_lines();
    verify_and_time(request, record);
    return record;
  } catch (const CaseError& error) {
    keep_what_is_printed(false);
    // A stray write may have landed anywhere, the expectations included.
    if (is_failure(error.status)) shared_.reset();
    Record ended = request.record;
    ended.launch = record.launch;
    ended.status = error.status;
    ended.reason = error.what();
    return ended;
  }
}

void Measurer::run_unguarded(const Request& request) {
  Workspace workspace(context_.device, request.buffers, Guards::absent);
  PreparedVariant(context_, request.subject, workspace.operands(request.subject.program.memory))
      .run_once_us(Poison::nan, {});
}

Measurer::Shared& Measurer::shared_for(const Request& request) {
  context_.announce({"while its buffers were made"});
  context_.device.collect_comparisons();  // of a case that ended in the middle of a batch
  if (!shared_ || shared_->workload != request.workload) shared_.emplace(context_, request);
  return *shared_;
}

void Measurer::verify_and_time(const Request& request, Record& record) {
  auto& [workload, workspace, reference] = shared_for(request);
  Answer& seeded = reference.answer_for({});
  const std::vector<std::string> unchecked = outputs_missing_from(seeded, request);
  const bool is_checked = !seeded.outputs.empty();
  bool saw_nonzero_answer = seeded.has_finite_nonzero_element();

  const Program& program = request.subject.program;
  context_.device.restore_settings();
  keep_what_is_printed(true);
  PreparedVariant subject(context_, request.subject, workspace.operands(program.memory));
  record.launch = subject.runnable().launch;
  record.notes = subject.runnable().notes;
  record.fixed_addresses = std::ranges::all_of(subject.operands(), [&](const Operand& operand) {
    return context_.device.has_fixed_address(operand.array());
  });
  Verifier verifier(context_.device, reference, subject, request.subject);
  const double run_us = verify_first_run_us(subject, verifier, seeded);
  record.relative_error = verifier.relative_error();

  RepeatedWork work = subject.work(subject.runnable().run, record, run_us);
  if (is_checked) work.checks = verifier.checks();
  try {
    work = time_with_checks(work, request.method.sampling, run_us, record);
    inspect(subject, request.method, record);
    subject.check_for_stray_writes();
  } catch (const CaseError& error) {
    if (error.status != Status::wrong) throw;
    throw CaseError(
        error.status,
        fmt::format("right in its first run, but not when it was timed: {}", error.what()));
  }
  if (is_checked) {
    saw_nonzero_answer =
        FreshInputCheck(context_, workspace, reference, subject, verifier, program.memory, work)
            .measure(record, request.method.is_glance, saw_nonzero_answer);
  }
  time_stages(subject, request.method.sampling, run_us, record);
  record.reason = why_unverified(request, unchecked, saw_nonzero_answer);
  record.status = record.reason ? Status::unverified : Status::ok;
}

void Measurer::inspect(const PreparedVariant& subject, const Method& method, Record& record) {
  const auto run = [&] {
    context_.announce({"while it was inspected"});
    subject.runnable().run();
  };
  const TimedWork work = without_checks(subject.work(run, record));
  if (record.profiled) context_.device.show_to_profiler(work);
  if (!method.is_inspected) return;
  // In this order: CUPTI takes no samples if its range profiler was the first to be used.
  if (method.inspections.lines) profile_lines(work, record);
  if (method.inspections.counters) read_counters(subject, work, record);
}

void Measurer::read_counters(const PreparedVariant& subject, const TimedWork& work,
                             Record& record) {
  context_.announce({"while the counters were set up"});
  try {
    record.counters = context_.device.count(work);
    // The compiler loads constants with an FP16 instruction, which the counter takes for
    // arithmetic.
    if (!may_compute_in_fp16(subject.operands(), record)) record.counters->flops.erase("fp16");
  } catch (const EnvironmentError& error) {
    record.inspection_error =
        fmt::format("there are no counters: {}", error.what());  // the times are still good
  }
}

void Measurer::prepare_for_lines() {
  try {
    if (!why_no_lines_) context_.device.prepare_for_lines();
  } catch (const EnvironmentError& error) {
    why_no_lines_ = error.what();
  }
}

void Measurer::profile_lines(const TimedWork& work, Record& record) {
  context_.announce({"while its lines were profiled"});
  try {
    if (!why_no_lines_)
      record.lines = context_.device.profile_lines(work, record.time_us.value_or(0));
  } catch (const EnvironmentError& error) {
    why_no_lines_ = error.what();
  }
  if (why_no_lines_) record.inspection_error = "there are no lines: " + *why_no_lines_;
}

Timing Measurer::time(const RepeatedWork& work, Load load, const SamplingRule& rule,
                      double guess_us) {
  return context_.load_controller.time(work, load, rule, guess_us,
                                       [&] { context_.announce({"while it was timed", false}); });
}

// Waiting for every queue takes some microseconds, behind which a short kernel can hide. So short
// work is timed that way only if it really leaves something on another queue.
RepeatedWork Measurer::with_fences_if_needed(RepeatedWork work, double guess_us) {
  if (!context_.info.is_gpu) work.may_use_other_queues = false;
  if (!work.may_use_other_queues) return work;
  const auto glance_us = [&](const RepeatedWork& tried) {
    const Timing timing = time(tried, Load::burst, {.min_samples = 2, .max_seconds = 0}, guess_us);
    guess_us = timing.time_us;
    return interquartile_mean(timing.samples_us).value;  // below zero, if nothing was queued
  };
  constexpr double long_us = 1000;
  if (glance_us(work) > long_us) return work;
  const double fenced_us = glance_us(work);  // again, now that a batch can be sized
  RepeatedWork unfenced = work;
  unfenced.may_use_other_queues = false;
  constexpr double noise_us = 1;  // fences alone add half of that
  try {
    return fenced_us > glance_us(unfenced) + noise_us ? work : unfenced;
  } catch (const CaseError& error) {
    if (error.status != Status::wrong) throw;
    return work;  // the checks on our queue did not wait for it
  }
}

// Returns the work as it was timed.
RepeatedWork Measurer::time_with_checks(RepeatedWork work, const SamplingRule& rule,
                                        double guess_us, Record& record) {
  try {
    work = with_fences_if_needed(work, guess_us);
    note_timing(time(work, record.load, rule, guess_us), record);
  } catch (const Verifier::Borderline&) {
    return time_with_checks(work, rule, guess_us, record);  // at most once for each output
  }
  record.telemetry = context_.device.telemetry();
  record.throttled =
      !record.telemetry.throttle_reasons.value_or(std::vector<std::string>()).empty();
  return work;
}

void Measurer::time_stages(const PreparedVariant& subject, const SamplingRule& rule,
                           double guess_us, Record& record) {
  const SamplingRule brief{
      .min_samples = 3, .max_seconds = rule.max_seconds / 10, .precision = rule.precision};
  for (const auto& [name, stage] : subject.runnable().stages) {
    const RepeatedWork work =
        with_fences_if_needed(subject.work(stage, record, guess_us), guess_us);
    record.stages_us[name] = to_nanoseconds(time(work, Load::burst, brief, guess_us).time_us);
    record.ideal_us = std::max(record.ideal_us.value_or(0), record.stages_us[name]);
  }
  if (record.ideal_us) subject.check_for_stray_writes();
}

}  // namespace gpubench
