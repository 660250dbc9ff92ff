#include "measure/workspace.hpp"

#include "suite/npy.hpp"

namespace gpubench {
namespace {

// Constants and signs are exact by intent.
bool can_be_perturbed(const Buffer& buffer) {
  return !is_integer(buffer.type) && (buffer.start == Start::range || buffer.start == Start::file);
}

// Long sums of values of one sign come out alike in every draw, so a kernel could know the answer.
// A fresh draw leaves out up to a tenth of such a range.
Contents drawn_from_range(const Buffer& buffer, Bits seed, bool is_fresh) {
  const bool has_one_sign = buffer.low >= 0 || buffer.high <= 0;
  const double left_out =
      is_fresh && has_one_sign && !is_integer(buffer.type) ? 0.02 + 0.08 * uniform(seed, -1) : 0;
  return random_contents(buffer.type, seed, buffer.low,
                         buffer.high - left_out * (buffer.high - buffer.low));
}

}  // namespace

Workspace::Workspace(Device& device, std::vector<Buffer> buffers, Guards guards)
    : device_(&device), buffers_(std::move(buffers)), guards_(guards) {
  for (const Buffer& buffer : buffers_) {
    array("working", buffer, buffer.type, Memory::device);
    if (buffer.start == Start::file)
      files_.emplace(buffer.name, upload("file in", buffer, buffer.file, buffer.type));
  }
}

bool Workspace::can_perturb() const { return std::ranges::any_of(buffers_, can_be_perturbed); }

double Workspace::perturbation() const {
  double fraction = 0x1p-10;
  for (const Buffer& buffer : buffers_) {
    if (can_be_perturbed(buffer)) fraction = std::max(fraction, epsilon(buffer.type));
    if (is_written(buffer.role) && !is_integer(buffer.type))
      fraction = std::max(fraction, epsilon(buffer.reference_type));
  }
  return fraction;
}

const GuardedArray& Workspace::array(const std::string& purpose, const Buffer& buffer,
                                     ElementType type, Memory memory) {
  return arrays_
      .try_emplace({purpose, buffer.name, memory}, *device_, type, buffer.count, memory, guards_)
      .first->second;
}

Array Workspace::upload(const std::string& purpose, const Buffer& buffer, const Array& elements) {
  const Array target = array(purpose, buffer, elements.type, Memory::device)[Part::body];
  device_->copy(target, elements);
  return target;
}

Array Workspace::upload(const std::string& purpose, const Buffer& buffer,
                        const std::string& npy_file, ElementType type) {
  std::vector<char> elements = read_npy(npy_file, type);
  if (std::ssize(elements) != buffer.count * size_of(type))
    throw InputError(npy_file + " changed during the run; run it again");
  return upload(purpose, buffer, {elements.data(), 0, buffer.count, type});
}

Contents Workspace::contents_at_start(const Buffer& buffer, Bits draw_seed) const {
  constexpr Bits seed_step = 0xd1342543de82ef95;  // any odd number that sets the streams far apart
  const Bits seed = draw_seed + seed_step * (&buffer - buffers_.data() + 1);
  switch (buffer.start) {
    case Start::file: return contents_of(files_.at(buffer.name));
    case Start::range: return drawn_from_range(buffer, seed, draw_seed != 0);
    case Start::signs: return random_signs(buffer.type, seed);
    case Start::all_bits: return random_bits(buffer.type, seed);
    default: return repeated_contents(buffer.type, encode(buffer.type, buffer.low));
  }
}

Operand Workspace::operand(const std::string& purpose, const Buffer& buffer, ElementType type,
                           Memory memory, Draw draw) {
  Contents initial = contents_at_start(buffer, draw.seed);
  if (draw.perturbation_seed != 0 && can_be_perturbed(buffer)) {
    initial.perturbation = draw.is_mirrored ? -perturbation() : perturbation();
    initial.perturbation_seed = random_word(draw.perturbation_seed, &buffer - buffers_.data());
  }
  return {*device_, buffer, initial, array(purpose, buffer, type, Memory::device),
          array(purpose, buffer, type, buffer.role == Role::scratch ? Memory::device : memory)};
}

std::vector<Operand> Workspace::operands(Memory memory, Draw draw) {
  std::vector<Operand> operands;
  for (const Buffer& buffer : buffers_)
    operands.push_back(operand("working", buffer, buffer.type, memory, draw));
  return operands;
}

std::vector<Operand> Workspace::operands_apart(const std::string& purpose, Memory memory, Draw draw,
                                               bool has_reference_types) {
  std::vector<Operand> operands;
  for (const Buffer& buffer : buffers_) {
    operands.push_back(operand(is_written(buffer.role) ? purpose : "working", buffer,
                               has_reference_types ? buffer.reference_type : buffer.type, memory,
                               draw));
  }
  return operands;
}

}  // namespace gpubench
