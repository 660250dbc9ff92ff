// What a suite's expressions may know about the device.
#pragma once

#include "model/device_info.hpp"
#include "support/bindings.hpp"

namespace gpubench {

inline Bindings facts_of(const DeviceInfo& device) {
  const auto cache_bytes = [&](std::string_view name) {
    const auto found = std::ranges::find(device.caches, name, &CacheLevel::name);
    return found == device.caches.end() ? 0 : found->bytes;
  };
  const auto& limits = device.limits.compute_gflops;
  return {{"is_gpu", device.is_gpu ? 1 : 0},
          {"has_fp64", limits.contains("fp64") && limits.at("fp64") == 0 ? 0 : 1},
          {"sm_count", device.sm_count},
          {"compute_capability", device.compute_capability},
          {"memory_bytes", device.memory_bytes},
          {"l1_bytes", cache_bytes("l1")},
          {"l2_bytes", cache_bytes("l2")},
          {"l3_bytes", cache_bytes("l3")}};
}

// `names`, followed by those of the facts.
inline std::vector<std::string> with_fact_names(std::vector<std::string> names) {
  for (const Binding& fact : facts_of({})) names.push_back(fact.name);
  return names;
}

}  // namespace gpubench
