// What the hardware counted during one run of a case, all its launches together.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "support/reflection.hpp"

namespace gpubench {

// A request is one warp's load or store of global memory; a sector is 32 bytes.
struct Accesses {
  double requests = 0;
  double sectors_per_request = 0;
  double sectors_needed = 0;  // for each request, if every byte of every sector were used
  GPUBENCH_FIELDS(requests, sectors_per_request, sectors_needed)
};

struct Counters {
  std::map<std::string, double> flops;  // by compute roof: "fp32", "bf16_tensor"; no zeros
  std::map<std::string, double> bytes;  // at "l1", "l2" and "dram"
  Accesses loads;
  Accesses stores;
  double local_sectors = 0;      // spills and stack
  double shared_wavefronts = 0;  // passes through shared memory; an SM makes one a clock
  double bank_conflicts = 0;     // those of the passes that conflicts added
  double achieved_occupancy = 0;
  std::map<std::string, double> stalls;  // the leading reasons, as shares of the warps' time
  GPUBENCH_FIELDS(flops, bytes, loads, stores, local_sectors, shared_wavefronts, bank_conflicts,
                  achieved_occupancy, stalls)
};

// The hierarchical roofline: the counted FLOPs, over the bytes counted at each level.
struct MeasuredPoint {
  double gflops = 0;
  std::string compute_roof;                 // that of the precision which takes longest
  std::map<std::string, double> intensity;  // at "l1", "l2" and "dram"; empty without FLOPs
  std::map<std::string, double> gbps;
  std::optional<std::string> bound;  // "compute" or a level
  std::optional<double> fraction;
  GPUBENCH_FIELDS(gflops, compute_roof, intensity, gbps, bound, fraction)
};

// On a GPU, L1 and shared memory are one array, with one roof.
inline std::string roof_of_level(const std::string& level) {
  return level == "l1" ? "shared" : level;
}

}  // namespace gpubench
