// A run's work on its devices, from finding them to the last record.
#pragma once

#include "results/run.hpp"
#include "results/shard.hpp"
#include "run/roofs.hpp"

namespace gpubench {

struct Assignment {
  std::vector<Suite> suites;
  Settings settings;
  RoofSource roofs = RoofSource::cached;
  Shard shard;
  std::optional<Run> earlier;  // under --resume
};

// Devices are known by their place in the run.
struct Events {
  // For every device before any record, and again if its roofs are corrected.
  std::function<void(std::size_t, const DeviceInfo&)> device;
  std::function<void(const Record&)> record;
  std::function<void(const std::string&)> status;
};

void run_on_device(const Assignment& assignment, const std::string& device_choice,
                   std::size_t device_index, const Events& events);

}  // namespace gpubench
