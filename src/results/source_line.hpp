// What one line of a kernel's source costs. docs/profiling.md describes each field for users.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/reflection.hpp"

namespace gpubench {

// What has the most time behind it, in a case or in one of its lines.
enum class Cause : std::uint8_t {
  roof,
  launch,
  slowest_stage,
  poor_overlap,
  // Faults
  too_few_blocks,
  uncoalesced,
  bank_conflicts,
  spills,
  divergence,
  atomics,
  // Where the time goes, when no fault explains it
  global_memory,
  shared_memory,
  arithmetic,
  barriers,
  instruction_fetch
};
constexpr auto names_of(Cause /*tag*/) {
  return std::array{"roof",           "launch",      "slowest_stage",    "poor_overlap",
                    "too_few_blocks", "uncoalesced", "bank_conflicts",   "spills",
                    "divergence",     "atomics",     "global_memory",    "shared_memory",
                    "arithmetic",     "barriers",    "instruction_fetch"};
}
constexpr bool is_fault(Cause cause) {
  return cause >= Cause::too_few_blocks && cause <= Cause::atomics;
}

constexpr std::string_view local_memory_finding =
    "spills: local memory holds registers, or an array whose index is not constant";

// In one run.
struct LineCounts {
  double instructions = 0;  // of whole warps
  double thread_instructions = 0;
  double sectors = 0;  // of global memory, with those that are wasted
  double wasted_load_sectors = 0;
  double wasted_store_sectors = 0;
  double local_sectors = 0;
  double shared_wavefronts = 0;  // with those that conflicts add
  double bank_conflicts = 0;
  double global_atomics = 0;  // of single threads
  double shared_atomics = 0;
  GPUBENCH_FIELDS(instructions, thread_instructions, sectors, wasted_load_sectors,
                  wasted_store_sectors, local_sectors, shared_wavefronts, bank_conflicts,
                  global_atomics, shared_atomics)
};

struct SourceLine {
  std::string file;  // empty for code without line information, whose `text` names its function
  int line = 0;
  std::string text;
  std::vector<std::string> above;        // the lines just before it, if they did not run
  std::map<std::string, double> stalls;  // by reason, as shares of all the case's samples
  LineCounts counts;

  // These follow from the above.
  double time_share = 0;   // with the waits that its faults cause on other lines
  double waste_share = 0;  // the part of that which is not in the attainable time
  std::optional<Cause> cause;
  std::string finding;
  GPUBENCH_FIELDS(file, line, text, above, stalls, counts, time_share, waste_share, cause, finding)
};

// "mine.cu:12"
inline std::string place_of(const SourceLine& line) {
  if (line.file.empty()) return "no source";
  return line.file.substr(line.file.rfind('/') + 1) + ':' + std::to_string(line.line);
}

}  // namespace gpubench
