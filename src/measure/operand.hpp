// One of a problem's buffers as a variant gets it: between two guard zones, perhaps on the host.
#pragma once

#include "backend/device.hpp"

namespace gpubench {

enum class Part : std::uint8_t { before, body, after };

// A sanitizer needs them absent: to it, a stray read of a guard zone would be a fair one.
enum class Guards : bool { absent, present };

class GuardedArray {
 public:
  GuardedArray(Device& device, ElementType type, std::int64_t count, Memory memory, Guards guards);

  Array operator[](Part part) const;

 private:
  std::int64_t guard_bytes_;
  Allocation allocation_;
  ElementType type_;
  std::int64_t count_;
};

// Filling and checking happen on the device. For a variant that wants host memory, the data is
// copied there and back around them.
class Operand {
 public:
  Operand(Device& device, const Buffer& buffer, const Contents& initial,
          const GuardedArray& on_device, const GuardedArray& given)
      : device_(&device),
        buffer_(&buffer),
        initial_(initial),
        on_device_(&on_device),
        given_(&given) {}

  const Buffer& buffer() const { return *buffer_; }
  const Contents& initial() const { return initial_; }
  Array array(Part part = Part::body) const { return (*given_)[part]; }
  Array on_device(Part part = Part::body) const;  // the same, or a copy made now

  void fill(Part part, const Contents& contents) const;
  Bits element(const Contents& contents, Index i) const;

 private:
  Device* device_;
  const Buffer* buffer_;
  Contents initial_;
  const GuardedArray* on_device_;
  const GuardedArray* given_;
};

// An element in a message.
std::string element_text(ElementType type, Bits bits);

}  // namespace gpubench
