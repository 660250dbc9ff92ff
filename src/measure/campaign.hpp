// Works through a plan: every case in full, or under --best, a race for each variant and shape.
#pragma once

#include "measure/bench.hpp"
#include "results/run.hpp"

namespace gpubench {

struct Listener {
  std::function<void(const Workload&, const Configuration&)> starting;
  // In a race, a case can finish more than once; the last record stands.
  std::function<void(const Record&)> finished;
};

// Throws InputError, before any work, for a plan that --best cannot rank.
void require_verifiable(const Plan& plan);

void run_campaign(Bench& bench, const Plan& plan, const Settings& settings,
                  const Listener& listener);

}  // namespace gpubench
