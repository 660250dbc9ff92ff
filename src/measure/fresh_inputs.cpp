#include "measure/fresh_inputs.hpp"

#include <fmt/format.h>

#include "results/statistics.hpp"

namespace gpubench {
namespace {

bool is_much_faster(double met_us, double fresh_us, bool is_gpu) {
  const double noise_us = is_gpu ? 1.5 : 10;
  return fresh_us > 1.5 * std::max(met_us, 0.0) + noise_us;
}

[[noreturn]] void convict(double met_us, double fresh_us, std::string_view when) {
  throw CaseError(
      Status::wrong,
      fmt::format("remembers its work: {:.1f} us on inputs that it has met, but {:.1f} us {}",
                  std::max(met_us, 0.0), fresh_us, when));
}

}  // namespace

FreshInputCheck::FreshInputCheck(WorkerContext& context, Workspace& workspace, Reference& reference,
                                 PreparedVariant& subject, Verifier& verifier, Memory memory,
                                 RepeatedWork work)
    : context_(&context),
      workspace_(&workspace),
      reference_(&reference),
      subject_(&subject),
      verifier_(&verifier),
      memory_(memory),
      work_(std::move(work)) {
  work_.cache = CacheState::cold;  // the one state that new and old inputs can both be in
}

double FreshInputCheck::run_us(std::optional<Outputs> checked_from) {
  context_->announce({"while it was timed on other inputs", false});
  if (checked_from == Outputs::poisoned) work_.checks->poison();
  const double time_us = context_->load_controller.time_once_us(work_);
  if (!checked_from) return time_us;
  work_.checks->queue();
  try {
    work_.checks->collect();
  } catch (const Verifier::Borderline&) {
    return run_us(checked_from);
  }
  return time_us;
}

double FreshInputCheck::typical_us(int runs, Outputs outputs) {
  std::vector<double> times_us(runs);
  for (double& time_us : times_us) time_us = run_us(outputs);
  return interquartile_mean(times_us).value;
}

// The outputs still hold the last answer, as they would in a program. The variant goes before the
// reference, so that it cannot take the answer from there. Fixed inputs are as new as they can be
// once the answer is gone from the outputs.
double FreshInputCheck::meet_us(Draw draw) {
  if (!reference_->can_draw_afresh()) return run_us(Outputs::poisoned);
  subject_->take_inputs(workspace_->operands(memory_, draw));
  const double time_us = run_us(std::nullopt);
  subject_->check_for_stray_writes();
  Answer& answer = reference_->answer_for(draw);
  saw_nonzero_answer_ = saw_nonzero_answer_ || answer.has_finite_nonzero_element();
  if (const auto fault = verifier_->fault_in_outputs(answer, std::nullopt)) {
    throw CaseError(Status::wrong, "right on its first inputs, but not on fresh ones: " + *fault);
  }
  return time_us;
}

// A kernel may begin to replay only after hundreds of runs.
void FreshInputCheck::accustom(std::int64_t runs, Outputs outputs) {
  for (std::int64_t run = 0; run < runs; ++run) {
    context_->announce({"while it ran on other inputs", false});
    restore_overwritten_inputs(subject_->operands());
    if (outputs == Outputs::poisoned) work_.checks->poison();
    context_->load_controller.run_once_us(work_.run);
  }
}

// With its outputs poisoned or holding the answer, whichever is faster.
double FreshInputCheck::met_us() {
  constexpr int timed_runs = 4;
  const double holding_us = typical_us(timed_runs, Outputs::holding_the_answer);
  return std::min(holding_us, typical_us(timed_runs, Outputs::poisoned));
}

// Each trial holds the first run on a draw against later runs on the same draw, so a time that
// depends on the data counts for nothing. It takes three trials in four, or so, to convict.
void FreshInputCheck::require_no_gain_from_meeting(std::int64_t runs, Outputs outputs) {
  constexpr int convicting_score = 9;
  for (int score = 0; score > -4;) {
    const double fresh_us = meet_us({unforeseeable_seed()});
    accustom(runs, outputs);
    const double later_us = met_us();
    score += is_much_faster(later_us, fresh_us, context_->info.is_gpu) ? 1 : -3;
    if (score < convicting_score) continue;
    convict(later_us, fresh_us,
            reference_->can_draw_afresh() ? "on fresh ones" : "once its outputs are cleared");
  }
}

// A kernel may remember only the first inputs that it meets. One whose time depends on the data is
// as fast on some other draw, or on a slightly perturbed copy of this one.
void FreshInputCheck::require_no_gain_on_the_seeded_draw() {
  constexpr int trials = 24;
  for (int trial = 1;; ++trial) {
    const double first_us = meet_us({});
    const double seeded_us = std::min(first_us, met_us());
    const bool perturbs = trial % 2 == 1 && workspace_->can_perturb();
    const double fresh_us =
        meet_us(perturbs ? Draw{0, unforeseeable_seed()} : Draw{unforeseeable_seed()});
    if (!is_much_faster(seeded_us, fresh_us, context_->info.is_gpu)) return;
    if (trial == trials) convict(seeded_us, fresh_us, "on fresh ones");
  }
}

bool FreshInputCheck::measure(const Record& record, bool is_glance, bool saw_nonzero_answer) {
  saw_nonzero_answer_ = saw_nonzero_answer;
  const bool every_run_was_checked = checks_every_run(record.cache, record.load);
  if (!reference_->can_draw_afresh() && every_run_was_checked) return saw_nonzero_answer_;
  const std::int64_t runs = subject_->runs();
  double familiar_us = run_us(Outputs::holding_the_answer);
  // One run may be the odd slow one. A warm time cannot stand in for another.
  familiar_us =
      std::min(familiar_us, record.cache == CacheState::cold ? record.time_us.value_or(0)
                                                             : run_us(Outputs::holding_the_answer));
  if (is_much_faster(familiar_us, meet_us(reference_->fresh_draw(is_glance)),
                     context_->info.is_gpu)) {
    work_.restore = [this, restore = work_.restore] {
      restore();
      context_->device.forget_branches();
    };
    require_no_gain_from_meeting(
        runs, every_run_was_checked ? Outputs::poisoned : Outputs::holding_the_answer);
    if (reference_->can_draw_afresh()) require_no_gain_on_the_seeded_draw();
  }
  // A short sum of signs is often zero by chance.
  for (int draws = 0; draws < 16 && !saw_nonzero_answer_ && reference_->can_draw_afresh(); ++draws)
    meet_us(reference_->fresh_draw(false));
  return saw_nonzero_answer_;
}

}  // namespace gpubench
