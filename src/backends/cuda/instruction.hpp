// One machine instruction, as CUPTI names it.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace gpubench::cuda {

struct Instruction {
  std::uint32_t cubin_crc = 0;
  std::string function;
  std::uint64_t offset = 0;
  auto operator<=>(const Instruction&) const = default;
};

// Numbers by name: samples by the reason for their stall, or counts by metric.
using InstructionProfile = std::map<Instruction, std::map<std::string, double>>;

}  // namespace gpubench::cuda
