// Turns planned cases into records: compiles them, has them measured, puts them on the roofline.
#pragma once

#include "backend/compile_queue.hpp"
#include "run/supervisor.hpp"
#include "suite/plan.hpp"

namespace gpubench {

class CaseRunner {
 public:
  CaseRunner(const std::string& device_choice, double timeout_seconds);

  const DeviceInfo& device() const { return device_; }
  void set_roofs(Roofs roofs);

  // Compiling runs ahead on all cores. These return at once.
  void compile_ahead(const Plan& plan);
  void compile_ahead(const Workload& workload, std::span<const Configuration* const> cases);

  struct Outcome {
    Record record;
    std::optional<Record>
        failed_reference;  // the first time that it fails; `record` is then skipped
  };
  Outcome measure(const Workload& workload, const Configuration& configuration,
                  const Method& method);

 private:
  Executable executable(const Workload& workload, const Configuration& configuration);
  void move_to(const Workload& workload);
  void fail_reference(const Configuration& reference, const CaseError& error, Outcome& outcome);
  void try_to_measure(const Configuration& configuration, const Method& method, Outcome& outcome);

  Supervisor supervisor_;
  DeviceInfo device_;
  CompileQueue compiler_;

  const Workload* workload_ = nullptr;
  std::size_t workload_number_ = 0;
  std::optional<Record> broken_reference_;
};

}  // namespace gpubench
