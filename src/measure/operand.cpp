#include "measure/operand.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gpubench {

GuardedArray::GuardedArray(Device& device, ElementType type, std::int64_t count, Memory memory,
                           Guards guards)
    : guard_bytes_(guards == Guards::present ? 1 << 16 : 0),
      allocation_(device.allocate(count * size_of(type) + 2 * guard_bytes_, memory)),
      type_(type),
      count_(count) {}

Array GuardedArray::operator[](Part part) const {
  const Array body{allocation_.get(), guard_bytes_, count_, type_};
  if (part == Part::body) return body;
  return {allocation_.get(), part == Part::before ? 0 : guard_bytes_ + bytes_of(body),
          guard_bytes_ / size_of(type_), type_};
}

void Operand::fill(Part part, const Contents& contents) const {
  device_->fill((*on_device_)[part], contents);
  if (given_ != on_device_) device_->copy((*given_)[part], (*on_device_)[part]);
}

Array Operand::on_device(Part part) const {
  if (given_ == on_device_) return array(part);
  device_->finish();  // a driver may read pageable memory as soon as the copy is queued
  device_->copy((*on_device_)[part], (*given_)[part]);
  return (*on_device_)[part];
}

Bits Operand::element(const Contents& contents, Index i) const {
  if (contents.kind != Contents::Kind::copy) return element_at(contents, i);
  const Array& source = contents.source;
  Bits bits = 0;
  device_->copy(
      {&bits, 0, 1, source.type},
      {source.allocation, source.offset_bytes + i * size_of(source.type), 1, source.type});
  return bits;
}

std::string element_text(ElementType type, Bits bits) {
  if (is_integer(type)) {
    return is_signed(type) ? fmt::to_string(sign_extended(type, bits)) : fmt::to_string(bits);
  }
  const double value = decode(type, bits);
  if (std::isnan(value)) return "NaN";
  return type == ElementType::f64 ? fmt::to_string(value)
                                  : fmt::to_string(static_cast<float>(value));
}

}  // namespace gpubench
