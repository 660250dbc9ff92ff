// Adds up the stalls and counts of machine instructions by the source lines that they came from.
#pragma once

#include <span>

#include "backends/cuda/code_map.hpp"
#include "backends/cuda/instruction.hpp"
#include "results/source_line.hpp"

namespace gpubench::cuda {

std::span<const std::string_view> sass_metrics_for_lines();

using CodeMaps = std::map<std::uint32_t, CodeMap>;  // by the CRC of their cubins

// gpubench's own kernels are left out.
std::vector<SourceLine> source_lines_of(InstructionProfile stalls, const InstructionProfile& counts,
                                        const CodeMaps& maps);

}  // namespace gpubench::cuda
