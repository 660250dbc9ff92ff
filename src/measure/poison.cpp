#include "measure/poison.hpp"

#include <fmt/format.h>

namespace gpubench {
namespace {

// Outputs have another pattern, or copying from one guard zone to the other would go unseen.
Contents guard_contents(const Operand& operand, Poison beside_inputs = Poison::nan) {
  constexpr Bits beside_outputs = 0xa5a5a5a5a5a5a5a5;
  return repeated_contents(operand.array().type, operand.buffer().role == Role::in
                                                     ? static_cast<Bits>(beside_inputs)
                                                     : beside_outputs);
}

std::string describe_stray_write(const Operand& operand, Part part, const Discrepancy& found) {
  const Buffer& buffer = operand.buffer();
  const auto i = static_cast<Index>(found.first_mismatch);
  const std::string value = element_text(operand.array().type, found.first_value);
  if (part == Part::body) {
    return fmt::format(
        R"(changed an input: {}[{}] = {}, and was {}; if that is meant, make it "inout" or "scratch")",
        buffer.name, i, value, element_text(buffer.type, operand.element(operand.initial(), i)));
  }
  return fmt::format("wrote {1} of {0}: {0}[{2}] = {3}, but {0} has {4} elements", buffer.name,
                     part == Part::after ? "past the end" : "before the start",
                     part == Part::after ? buffer.count + i : i - operand.array(part).count, value,
                     buffer.count);
}

}  // namespace

void fill_inputs(std::span<const Operand> operands) {
  for (const Operand& operand : operands) {
    if (operand.buffer().role == Role::in) operand.fill(Part::body, operand.initial());
  }
}

void fill_guards(std::span<const Operand> operands, Poison beside_inputs) {
  for (const Operand& operand : operands) {
    for (const Part part : {Part::before, Part::after})
      operand.fill(part, guard_contents(operand, beside_inputs));
  }
}

void restore_overwritten_inputs(std::span<const Operand> operands) {
  for (const Operand& operand : operands) {
    const Buffer& buffer = operand.buffer();
    if (buffer.start != Start::poison && buffer.role != Role::in)
      operand.fill(Part::body, operand.initial());
  }
}

void poison_buffers(std::span<const Operand> operands, Role role, Poison poison) {
  for (const Operand& operand : operands) {
    if (operand.buffer().role != role || operand.buffer().start != Start::poison) continue;
    operand.fill(Part::body, repeated_contents(operand.array().type, static_cast<Bits>(poison)));
  }
}

bool is_poison(const Buffer& buffer, Bits element, Poison poison) {
  return buffer.start == Start::poison &&
         element == (static_cast<Bits>(poison) & all_ones(buffer.type));
}

void check_for_stray_writes(Device& device, std::span<const Operand> operands) {
  std::vector<std::pair<const Operand*, Part>> compared;
  for (const Operand& operand : operands) {
    for (const Part part : {Part::after, Part::before, Part::body}) {
      if (part == Part::body && operand.buffer().role != Role::in) continue;
      device.queue_comparison(operand.on_device(part),
                              part == Part::body ? operand.initial() : guard_contents(operand), {});
      compared.emplace_back(&operand, part);
    }
  }
  const std::vector<Discrepancy> found = device.collect_comparisons();
  for (std::size_t i = 0; i < compared.size(); ++i) {
    if (found.at(i).mismatches == 0) continue;
    const auto [operand, part] = compared[i];
    throw CaseError(Status::wrong, describe_stray_write(*operand, part, found[i]));
  }
}

}  // namespace gpubench
