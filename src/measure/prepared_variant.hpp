// A variant in the worker, prepared on a workspace's arrays.
#pragma once

#include "backend/runnable.hpp"
#include "measure/load_controller.hpp"
#include "measure/poison.hpp"
#include "measure/protocol.hpp"

namespace gpubench {

// What all of a worker's cases share.
struct WorkerContext {
  Device& device;
  const DeviceInfo& info;
  std::function<void(const Step&)> announce;
  LoadController load_controller{device, info.is_gpu};
};

class PreparedVariant {
 public:
  PreparedVariant(WorkerContext& context, const Executable& executable,
                  std::vector<Operand> operands, bool is_reference = false);
  PreparedVariant(const PreparedVariant&) = delete;
  PreparedVariant& operator=(const PreparedVariant&) = delete;

  std::span<const Operand> operands() const { return operands_; }
  const Runnable& runnable() const { return runnable_; }

  std::int64_t runs() const { return runs_; }  // so far

  // Puts another draw into the same arrays. The outputs keep what they hold.
  void take_inputs(std::vector<Operand> operands);

  // From poisoned outputs to the end, and then checks for stray writes. Returns the wall time.
  double run_once_us(Poison poison, const std::string& during) const;
  // With no NaN in the outputs or beside the inputs.
  void run_among_zeros() const;
  void check_for_stray_writes() const;

  // As yet without checks. The first run is the slowest to queue, and so sets the patience.
  RepeatedWork work(const std::function<void()>& run, const Record& record,
                    double first_run_us = 0) const;

 private:
  double run_from_us(Poison poison, const std::string& during) const;

  WorkerContext* context_;
  std::vector<Operand> operands_;
  Runnable runnable_;
  bool is_reference_;
  bool uses_host_memory_;
  bool holds_device_;  // not if a user's host code can reach the outputs, and so may be the work
  std::int64_t runs_ = 0;
};

}  // namespace gpubench
