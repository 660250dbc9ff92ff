#include "measure/workspace.hpp"

#include <fmt/format.h>

#include <cmath>

#include "suite/npy.hpp"

namespace gpubench {
namespace {

// An array compared with itself: only a NaN differs, and the squares give its size.
struct Survey {
  Survey(Device& device, const Array& array)
      : comparison(device.compare(array, contents_of(array), {})),
        rms(std::sqrt(comparison.expected_squares / static_cast<double>(array.count))) {
    if (!std::isfinite(rms)) rms = 0;  // an infinite tolerance would pass anything
  }
  Comparison comparison;
  double rms;
};

}  // namespace

Workspace::Workspace(Device& device, std::vector<Buffer> buffers, Guards guards)
    : device_(&device), buffers_(std::move(buffers)), guards_(guards) {
  for (const Buffer& buffer : buffers_) {
    array("working", buffer, buffer.type, Memory::device);
    initial_.emplace(buffer.name, initial_contents(buffer));
    if (buffer.expected_file.empty()) continue;
    // Floats stay as precise as they were saved.
    const ElementType saved = read_npy_header(buffer.expected_file, buffer.type).type;
    const Array expected = upload("file out", buffer, buffer.expected_file,
                                  is_integer(buffer.type) ? buffer.type : saved);
    const Survey survey(device, expected);
    if (survey.comparison.mismatches > 0) {
      throw InputError(fmt::format("{} holds NaN at index {}, which no output can match",
                                   buffer.expected_file, survey.comparison.first_mismatch));
    }
    expectations_.emplace(buffer.name, Expectation{contents_of(expected), survey.rms});
  }
}

const GuardedArray& Workspace::array(const char* purpose, const Buffer& buffer, ElementType type,
                                     Memory memory) {
  return arrays_
      .try_emplace({purpose, buffer.name, memory}, *device_, type, buffer.count, memory, guards_)
      .first->second;
}

Array Workspace::upload(const char* purpose, const Buffer& buffer, const std::string& file,
                        ElementType type) {
  const Array target = array(purpose, buffer, type, Memory::device)[Part::body];
  std::vector<char> elements = read_npy(file, type);
  if (std::ssize(elements) != bytes_of(target))
    throw InputError(file + " changed during the run; run it again");
  device_->copy(target, {elements.data(), 0, buffer.count, type});
  return target;
}

Contents Workspace::initial_contents(const Buffer& buffer) {
  if (!buffer.file.empty()) return contents_of(upload("file in", buffer, buffer.file, buffer.type));
  if (buffer.low == buffer.high)
    return repeated_contents(buffer.type, encode(buffer.type, buffer.low));
  constexpr Bits seed_step = 0xd1342543de82ef95;  // any odd number that sets the streams far apart
  const Bits seed = seed_step * (initial_.size() + 1);
  if (buffer.high < buffer.low) return random_signs(buffer.type, seed);
  return random_contents(buffer.type, seed, buffer.low, buffer.high);
}

Operand Workspace::operand(const char* purpose, const Buffer& buffer, ElementType type,
                           Memory memory) {
  return {*device_, buffer, initial_.at(buffer.name), array(purpose, buffer, type, Memory::device),
          array(purpose, buffer, type, buffer.role == Role::scratch ? Memory::device : memory)};
}

std::vector<Operand> Workspace::operands(Memory memory) {
  std::vector<Operand> operands;
  for (const Buffer& buffer : buffers_)
    operands.push_back(operand("working", buffer, buffer.type, memory));
  return operands;
}

std::vector<Operand> Workspace::reference_operands(Memory memory) {
  std::vector<Operand> operands;
  for (const Buffer& buffer : buffers_) {
    operands.push_back(operand(is_written(buffer.role) ? "reference" : "working", buffer,
                               buffer.reference_type, memory));
  }
  return operands;
}

void Workspace::expect_outputs_of(std::span<const Operand> reference) {
  for (const Operand& output : reference) {
    const Buffer& buffer = output.buffer();
    if (!is_written(buffer.role) || expectations_.contains(buffer.name)) continue;
    const Array expected =
        array("reference", buffer, buffer.reference_type, Memory::device)[Part::body];
    if (output.array().allocation != expected.allocation) device_->copy(expected, output.array());
    const Survey survey(*device_, expected);
    if (survey.comparison.mismatches > 0) {
      throw CaseError(
          Status::wrong,
          fmt::format("{}[{}] is NaN or was never written ({} of {} elements). If the inputs are "
                      "to blame, give them a "
                      R"("range"; if part of {} is meant to stay as it was, make it "inout")",
                      buffer.name, survey.comparison.first_mismatch, survey.comparison.mismatches,
                      buffer.count, buffer.name));
    }
    expectations_.emplace(buffer.name, Expectation{contents_of(expected), survey.rms});
  }
}

const Expectation* Workspace::expectation(const Buffer& buffer) const {
  const auto found = expectations_.find(buffer.name);
  return found == expectations_.end() ? nullptr : &found->second;
}

}  // namespace gpubench
