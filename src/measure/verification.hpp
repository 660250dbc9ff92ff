// Sets a variant's buffers up so that its faults show, and names the faults that do.
#pragma once

#include "measure/workspace.hpp"

namespace gpubench {

// What outputs hold before a run. NaN shows through any arithmetic; a huge number shows through
// max() and in integers, which would let NaN's bits pass.
enum class Poison : Bits { nan = ~Bits{0}, huge = 0x7b7b7b7b7b7b7b7b, zeros = 0 };

void fill_inputs_and_guards(std::span<const Operand> operands);
void restore_overwritten_inputs(std::span<const Operand> operands);
void poison_outputs(std::span<const Operand> operands, Poison poison);

// Throws CaseError if a guard zone or an input has changed.
void check_for_stray_writes(std::span<const Operand> operands);

struct Verdict {
  std::optional<std::string> fault;
  std::optional<double> relative_error;  // nothing, if no output could be checked
  std::vector<std::string> unchecked;
  bool is_vacuous = false;  // all that was expected was zeros, as from a constant left unfilled
};

// `tolerance` replaces that of every output.
Verdict check_outputs(std::span<const Operand> operands, const Workspace& workspace,
                      std::optional<double> tolerance, Poison poison);

}  // namespace gpubench
