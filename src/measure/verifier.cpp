#include "measure/verifier.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "measure/tolerance.hpp"

namespace gpubench {

std::optional<std::string> Verifier::fault_in_outputs(Answer& answer,
                                                      std::optional<Poison> poison) {
  answer_ = &answer;
  for (const Operand& output : subject_->operands()) {
    if (!answer.outputs.contains(output.buffer().name)) continue;
    if (auto fault = fault_in(output, poison)) return fault;
  }
  return std::nullopt;
}

std::optional<std::string> Verifier::fault_in(const Operand& output, std::optional<Poison> poison) {
  const Buffer& buffer = output.buffer();
  const Expectation& expected = answer_->outputs.at(buffer.name);
  const Array actual = output.on_device();
  for (bool is_refined = false;; is_refined = true) {
    Tolerance tolerance =
        tolerance_for(buffer, expected, executable_->program.tolerance, is_refined);
    const Discrepancy found = device_->compare(actual, contents_of(expected.values), tolerance);
    const std::optional<double> noise =
        found.mismatches == 0 ? 0 : absolute_noise_in(*device_, actual, expected, tolerance, found);
    if (noise) {
      tolerance.test = Tolerance::Test::within;
      tolerance.absolute += 2 * *noise;
      settled_[buffer.name] = tolerance;
      if (!answer_->draw.is_seeded()) return std::nullopt;  // the record is the same in every run
      const double error =
          found.expected_squares > 0 ? std::sqrt(found.error_squares / found.expected_squares) : 0;
      relative_error_ = std::max(relative_error_.value_or(0), error);
      return std::nullopt;
    }
    if (is_refined || !may_be_cancellation(buffer, tolerance, found) ||
        !reference_->add_sensitivities(*answer_, *executable_))
      return describe(output, found, poison) + rounding_advice(buffer, found);
  }
}

std::string Verifier::describe(const Operand& output, const Discrepancy& found,
                               std::optional<Poison> poison) const {
  const Buffer& buffer = output.buffer();
  const Contents expected = contents_of(answer_->outputs.at(buffer.name).values);
  const auto i = static_cast<Index>(found.first_mismatch);
  return fmt::format(
      "{}[{}] = {}{}, expected {}; {} of {} elements wrong", buffer.name, i,
      element_text(buffer.type, found.first_value),
      poison && is_poison(buffer, found.first_value, *poison) ? " (never written)" : "",
      element_text(expected.type, output.element(expected, i)), found.mismatches, buffer.count);
}

Checks Verifier::checks() {
  const auto poison = [this] {
    poison_ = poison_ == Poison::nan ? Poison::huge : Poison::nan;
    poison_buffers(subject_->operands(), Role::out, poison_);
  };
  return {poison, [this] { queue_comparisons(); }, [this] { collect(); }};
}

void Verifier::queue_comparisons() {
  for (const Operand& output : subject_->operands()) {
    const auto expected = answer_->outputs.find(output.buffer().name);
    if (expected == answer_->outputs.end()) continue;
    device_->queue_comparison(output.on_device(), contents_of(expected->second.values),
                              settled_.at(expected->first));
    queued_.push_back({&output, poison_});
  }
}

void Verifier::collect() {
  const std::vector<Queued> queued = std::exchange(queued_, {});
  const std::vector<Discrepancy> all = device_->collect_comparisons();
  const auto found = std::ranges::max_element(
      all, {}, [](const Discrepancy& one) { return std::pair(one.mismatches > 0, one.worst); });
  if (found == all.end() || found->mismatches == 0) return;
  subject_->check_for_stray_writes();  // a changed input would be the cause

  const auto [output, poison] = queued.at(found - all.begin());
  const Buffer& buffer = output->buffer();
  Tolerance& tolerance = settled_.at(buffer.name);
  constexpr double borderline = 16;
  if (tolerance.sensitivity_weight == 0 && !is_integer(buffer.type) &&
      found->worst < borderline * tolerance.relative &&
      reference_->add_sensitivities(*answer_, *executable_)) {
    const Tolerance refined = tolerance_for(buffer, answer_->outputs.at(buffer.name),
                                            executable_->program.tolerance, true);
    tolerance.sensitivity_weight = refined.sensitivity_weight;
    tolerance.sensitivities = refined.sensitivities;
    throw Borderline();
  }
  throw CaseError(Status::wrong, describe(*output, *found, poison));
}

}  // namespace gpubench
