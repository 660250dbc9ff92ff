// A device as a run file describes it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/streaming_curve.hpp"
#include "support/reflection.hpp"

namespace gpubench {

// Measured ceilings, by name: "dram", "l2", "link_in"; "fp32", "bf16_tensor".
struct Roofs {
  std::map<std::string, double> bandwidth_gbps;
  std::map<std::string, double> compute_gflops;
  std::vector<std::string> disturbed;  // measured while the device was throttled or shared
  std::vector<StreamingPoint> streaming;
  GPUBENCH_FIELDS(bandwidth_gbps, compute_gflops, disturbed, streaming)
};

// What the hardware could do at its highest clock, dense. Null where that is not known.
struct Limits {
  std::map<std::string, std::optional<double>> bandwidth_gbps;
  std::map<std::string, std::optional<double>> compute_gflops;
  // Roofs for which the device has a better instruction than any that gpubench's kernels use.
  std::vector<std::string> lower_bounds;
  GPUBENCH_FIELDS(bandwidth_gbps, compute_gflops, lower_bounds)
};

struct CacheLevel {
  std::string name;        // that of its roof
  std::int64_t bytes = 0;  // all its instances together
  GPUBENCH_FIELDS(name, bytes)
};

struct DeviceInfo {
  std::string id;       // as --device takes it: "cuda:0"
  std::string backend;  // "cuda"
  std::string name;
  std::string uuid;  // empty for the CPU
  std::string driver;
  std::string architecture;  // what code is compiled for: "sm_90a"
  bool is_gpu = false;
  int compute_capability = 0;  // 90 for 9.0
  int sm_count = 0;            // threads, on the CPU
  double clock_mhz = 0;
  std::int64_t memory_bytes = 0;
  std::int64_t max_threads_per_block = 0;
  std::int64_t max_shared_bytes = 0;
  std::optional<std::array<std::int64_t, 3>> max_grid;
  std::vector<CacheLevel> caches;  // those that keep data between launches, nearest first
  Roofs roofs;
  Limits limits;
  GPUBENCH_FIELDS(id, backend, name, uuid, driver, architecture, is_gpu, compute_capability,
                  sm_count, clock_mhz, memory_bytes, max_threads_per_block, max_shared_bytes,
                  max_grid, caches, roofs, limits)
};

}  // namespace gpubench
