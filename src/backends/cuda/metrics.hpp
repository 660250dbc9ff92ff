// Which of NVIDIA's metrics are read, and what gpubench makes of them.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "results/counters.hpp"

namespace gpubench::cuda {

using MetricValues = std::map<std::string, double>;

// Reads these metrics, at the cost of some passes.
using CountMetrics = std::function<MetricValues(const std::vector<std::string>& metrics)>;

// `available` holds the base metrics that the chip has. The tensor cores' counts double the time,
// so they are read only from the first case that uses those cores, which sets `with_tensor`.
Counters count_all(const std::set<std::string>& available, const CountMetrics& count,
                   int warps_per_sm, bool& with_tensor);

}  // namespace gpubench::cuda
