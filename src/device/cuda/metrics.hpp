// Which of NVIDIA's metrics are read, and what gpubench makes of them.
#pragma once

#include <set>
#include <vector>

#include "results/counters.hpp"

namespace gpubench::cuda {

using MetricValues = std::map<std::string, double>;

// Those that are wanted, of the base metrics that a chip has. Each ends in ".sum".
std::vector<std::string> choose_metrics(const std::set<std::string>& available);

Counters interpret(const MetricValues& values, int warps_per_sm);

}  // namespace gpubench::cuda
