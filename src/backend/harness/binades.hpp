// A buffer's elements, counted by binade: the magnitudes from one power of two to the next.
#pragma once

#include "../../model/element.hpp"

namespace gpubench {

// A binade's number is the exponent field of its doubles, so zeros are in the first.
constexpr int infinite_binade = 2047;
constexpr int nan_binade = 2048;

struct BinadeCounts {
  Bits of[nan_binade + 1];
};

GPUBENCH_ANYWHERE int binade_of(double value) {
  if (isnan(value)) return nan_binade;
  return static_cast<int>(__builtin_bit_cast(Bits, value) >> 52) & infinite_binade;
}

GPUBENCH_ANYWHERE double least_in_binade(int binade) {
  return __builtin_bit_cast(double, static_cast<Bits>(binade) << 52);
}

}  // namespace gpubench
