// Works through a plan: every case in full, or under --best, a race for each variant and shape.
#pragma once

#include "results/run.hpp"
#include "run/case_runner.hpp"

namespace gpubench {

struct Listener {
  std::function<void(const Workload&, const Configuration&)> starting;
  // In a race, a case can finish more than once; the last record stands.
  std::function<void(const Record&)> finished;
};

// Throws InputError, before any work, for a plan that --best cannot rank.
void require_verifiable(const Plan& plan);

void run_plan(CaseRunner& runner, const Plan& plan, const Settings& settings,
              const Listener& listener);

}  // namespace gpubench
