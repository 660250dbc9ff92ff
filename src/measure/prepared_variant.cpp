#include "measure/prepared_variant.hpp"

namespace gpubench {

PreparedVariant::PreparedVariant(WorkerContext& context, const Executable& executable,
                                 std::vector<Operand> operands, bool is_reference)
    : context_(&context),
      is_reference_(is_reference),
      uses_host_memory_(executable.program.memory != Memory::device),
      holds_device_(!uses_host_memory_ || !executable.host) {
  context.announce({"while it was prepared", true, is_reference});
  std::map<std::string, Array> arrays;
  VariantContext variant_context{&context.device, &context.info, {}, {}};
  for (const Operand& operand : operands) {
    arrays.emplace(variant_context.buffer_names.emplace_back(operand.buffer().name),
                   operand.array());
  }
  variant_context.array_named = [arrays](const std::string& name) { return arrays.at(name); };
  runnable_ = prepare(executable, variant_context);
  runnable_.run = [this, run = std::move(runnable_.run)] {
    ++runs_;
    run();
  };
  context.device.finish();
  fill_guards(operands);
  take_inputs(std::move(operands));
}

void PreparedVariant::take_inputs(std::vector<Operand> operands) {
  context_->announce({"while its inputs were drawn", true, is_reference_});
  operands_ = std::move(operands);
  fill_inputs(operands_);
  context_->device.finish();
  runnable_.after_fill();
}

double PreparedVariant::run_from_us(Poison poison, const std::string& during) const {
  restore_overwritten_inputs(operands_);
  for (const Role role : {Role::out, Role::scratch}) poison_buffers(operands_, role, poison);
  context_->announce({during, false, is_reference_});
  return context_->load_controller.run_once_us(runnable_.run);
}

double PreparedVariant::run_once_us(Poison poison, const std::string& during) const {
  const double time_us = run_from_us(poison, during);
  check_for_stray_writes();
  return time_us;
}

void PreparedVariant::run_among_zeros() const {
  fill_guards(operands_, Poison::zeros);
  run_from_us(Poison::zeros, "in its second run");
  fill_guards(operands_);
}

void PreparedVariant::check_for_stray_writes() const {
  context_->announce({"while it was checked", true, is_reference_});
  gpubench::check_for_stray_writes(context_->device, operands_);
}

RepeatedWork PreparedVariant::work(const std::function<void()>& run, const Record& record,
                                   double first_run_us) const {
  const std::optional<LaunchFacts>& launch = runnable_.launch;
  return {
      .restore = [this] { restore_overwritten_inputs(operands_); },
      .run = run,
      .cache = record.cache,
      .may_use_other_queues = runnable_.may_use_other_queues,
      .patience_us = holds_device_ ? 2000 + std::min(2 * first_run_us, 1e6) : 0,
      .uses_host_memory = uses_host_memory_,
      .pattern = {traffic_of(record), launch ? volume(launch->grid) * volume(launch->block) : 0}};
}

}  // namespace gpubench
