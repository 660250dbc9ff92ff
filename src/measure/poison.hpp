// Sets a variant's buffers up so that stray and missing accesses show.
#pragma once

#include "measure/operand.hpp"

namespace gpubench {

// What outputs hold before a run. NaN shows through any arithmetic; a huge number shows through
// max(), in integers, and where NaN is the right answer.
enum class Poison : Bits { nan = ~Bits{0}, huge = 0x7b7b7b7b7b7b7b7b, zeros = 0 };

void fill_inputs(std::span<const Operand> operands);
// A read beside an input meets `beside_inputs`, and so shows in the output.
void fill_guards(std::span<const Operand> operands, Poison beside_inputs = Poison::nan);
void restore_overwritten_inputs(std::span<const Operand> operands);
void poison_buffers(std::span<const Operand> operands, Role role, Poison poison);
bool is_poison(const Buffer& buffer, Bits element, Poison poison);

// Throws CaseError if a guard zone or an input has changed.
void check_for_stray_writes(Device& device, std::span<const Operand> operands);

}  // namespace gpubench
