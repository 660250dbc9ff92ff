// The bytes that a case moves between the processor and its memory.
#pragma once

#include <array>
#include <cstdint>

#include "support/reflection.hpp"

namespace gpubench {

enum class CacheState : std::uint8_t { cold, warm };
constexpr auto names_of(CacheState /*tag*/) { return std::array{"cold", "warm"}; }

struct Traffic {
  double read = 0;
  double written = 0;
  double in_place = 0;  // those that count in both, and take their room in a cache only once

  double total() const { return read + written; }
  double footprint() const { return total() - in_place; }
  bool operator==(const Traffic&) const = default;
  GPUBENCH_FIELDS(read, written, in_place)
};

}  // namespace gpubench
