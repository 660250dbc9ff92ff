// Finds one variant's fastest configuration at one shape. Every configuration is verified and
// gets a glance; only contenders are measured in full.
#pragma once

#include <functional>

#include "measure/protocol.hpp"
#include "suite/plan.hpp"

namespace gpubench {

struct RaceContext {
  Method method;  // for the contenders
  std::optional<double> budget_seconds;
  std::uint64_t seed = 0;
  std::function<Record(const Configuration&, const Method&)> measure;
  std::function<void(const Record&)> publish;  // a later record of a case replaces an earlier one
  std::function<void(std::span<const Configuration* const>)> compile_ahead;
};

void race(std::span<const Configuration> field, const RaceContext& context);

}  // namespace gpubench
