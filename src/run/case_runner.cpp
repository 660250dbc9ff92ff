#include "run/case_runner.hpp"

#include <fmt/format.h>

#include "backend/backend.hpp"
#include "results/roofline.hpp"
#include "run/compiled_case.hpp"
#include "run/sanitizer.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

Record ended(Record record, Status status, std::string reason) {
  record.status = status;
  record.reason = std::move(reason);
  return record;
}

// Used as an index or a count, such an input is far out of bounds.
void add_advice_on_integers(std::span<const Buffer> buffers, Record& record) {
  if (!is_failure(record.status) || record.status == Status::compile_error) return;
  std::vector<std::string> names;
  for (const Buffer& buffer : buffers) {
    if (buffer.start == Start::all_bits) names.push_back(buffer.name);
  }
  if (names.empty()) return;
  record.reason = fmt::format(
      R"({}{}integers without a "range" use all their bits; indices and counts need a "range": see {})",
      record.reason.value_or(""), '\n', join(names));
}

void add_sanitizer_report(const Request& request, const DeviceInfo& device, Record& record) {
  if (record.status == Status::skipped || record.status == Status::timed_out) return;
  const std::optional<std::string> report = sanitize(request, device);
  if (!report) return;
  record = is_failure(record.status)
               ? ended(request.record, record.status, record.reason.value_or("") + '\n' + *report)
               : ended(request.record, Status::wrong, *report);
}

}  // namespace

CaseRunner::CaseRunner(const std::string& device_choice, double timeout_seconds)
    : supervisor_(device_choice, timeout_seconds),
      device_(supervisor_.device()),
      compiler_(device_) {}

// Limits are listed for the roofs that were measured, as null where they are not known.
void CaseRunner::set_roofs(Roofs roofs) {
  const auto limits_of = [](const auto& measured, const auto& known) {
    std::map<std::string, std::optional<double>> limits;
    for (const auto& [name, rate] : measured)
      limits[name] = known.contains(name) ? known.at(name) : std::nullopt;
    return limits;
  };
  const Limits& known = supervisor_.device().limits;
  device_.limits.bandwidth_gbps = limits_of(roofs.bandwidth_gbps, known.bandwidth_gbps);
  device_.limits.compute_gflops = limits_of(roofs.compute_gflops, known.compute_gflops);
  device_.roofs = std::move(roofs);
}

void CaseRunner::compile_ahead(const Plan& plan) {
  workload_ = nullptr;  // a new plan may lie where an old one did
  for_each_case(plan, [&](const Workload& workload, const Configuration& one) {
    gpubench::compile_ahead(workload, one, device_, compiler_);
  });
  compiler_.start();
}

void CaseRunner::compile_ahead(const Workload& workload,
                               std::span<const Configuration* const> cases) {
  if (workload.reference)
    gpubench::compile_ahead(workload, *workload.reference, device_, compiler_);
  for (const Configuration* one : cases)
    gpubench::compile_ahead(workload, *one, device_, compiler_);
  compiler_.start();
}

// Arguments may suit one shape and not another, so a mismatch costs a case and not the run.
Executable CaseRunner::executable(const Workload& workload, const Configuration& configuration) {
  try {
    return compiled(workload, configuration, device_, compiler_);
  } catch (const InputError& error) {
    throw CaseError(Status::compile_error, error.what());
  }
}

void CaseRunner::move_to(const Workload& workload) {
  if (workload_ == &workload) return;
  workload_ = &workload;
  ++workload_number_;
  broken_reference_.reset();
}

void CaseRunner::fail_reference(const Configuration& reference, const CaseError& error,
                                Outcome& outcome) {
  Record record = ended(blank_record(*workload_, reference), error.status, error.what());
  record.cache = outcome.record.cache;
  record.flush = outcome.record.flush;
  record.load = outcome.record.load;
  add_advice_on_integers(workload_->instance.buffers, record);
  if (is_failure(error.status)) outcome.failed_reference = record;
  broken_reference_ = std::move(record);
}

void CaseRunner::try_to_measure(const Configuration& configuration, const Method& method,
                                Outcome& outcome) {
  const Workload& workload = *workload_;
  Request request{workload_number_,
                  workload.instance.buffers,
                  {},
                  executable(workload, configuration),
                  method,
                  outcome.record,
                  outcome.record.reference && workload.has_only_its_reference};
  if (broken_reference_) return;
  try {
    if (workload.reference) request.reference = executable(workload, *workload.reference);
  } catch (const CaseError& error) {
    return fail_reference(*workload.reference, error, outcome);
  }
  const Executable& subject = request.subject;
  if (subject.host || !subject.kernels.empty()) {
    request.record.compiler =
        subject.host ? subject.host->compiler : subject.kernels.front().compiler;
  }

  request.record.profiled = under_profiler();
  if (request.record.profiled) request.method.sampling = {.min_samples = 2, .max_seconds = 0};
  if (!device_.is_gpu) compiler_.wait_for_all();  // they would share the cores being measured
  auto [record, of_reference] = supervisor_.measure(request);
  if (is_failure(record.status)) {
    require_still_cached(subject);
    if (request.reference) require_still_cached(*request.reference);
  }
  if (of_reference && workload.reference) {
    return fail_reference(*workload.reference, {record.status, record.reason.value_or("")},
                          outcome);
  }
  outcome.record = std::move(record);
  if (method.is_inspected && method.inspections.sanitizer)
    add_sanitizer_report(request, device_, outcome.record);
  add_advice_on_integers(workload.instance.buffers, outcome.record);
}

CaseRunner::Outcome CaseRunner::measure(const Workload& workload,
                                        const Configuration& configuration, const Method& method) {
  move_to(workload);
  Outcome outcome{blank_record(workload, configuration), {}};
  Record& record = outcome.record;
  record.cache = method.cache;
  if (method.cache == CacheState::cold) record.flush = FlushMethod::same_mix;
  record.load = method.load;
  try {
    try_to_measure(configuration, method, outcome);
    if (broken_reference_ && case_identity(*broken_reference_) == case_identity(record)) {
      outcome = {*broken_reference_, {}};
    } else if (broken_reference_) {
      const std::string reason = broken_reference_->reason.value_or("");
      record = ended(record, Status::skipped,
                     fmt::format("cannot be verified: the reference, {}, is {}{}",
                                 broken_reference_->variant, name_of(broken_reference_->status),
                                 is_failure(broken_reference_->status) ? "" : ": " + reason));
    }
  } catch (const CaseError& error) {
    record = ended(record, error.status, error.what());
  }
  place_on_roofline(record, device_);
  return outcome;
}

}  // namespace gpubench
