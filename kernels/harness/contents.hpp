// What a buffer should hold, and how far it is from that. Every device fills and compares by
// looping over these functions, so a test on the CPU covers the GPU's logic too.
#pragma once

#include "element.hpp"

namespace gpubench {

// A rule that gives any element on demand. Random inputs are checked by drawing them again, so
// they need no second copy.
struct Contents {
  enum class Kind : unsigned char { random, signs, repeated, copy };
  Kind kind;
  ElementType type;
  Bits bits;  // the seed, or the element to repeat
  double low;
  double high;
  Array source;
};

GPUBENCH_ANYWHERE Contents random_contents(ElementType type, Bits seed, double low, double high) {
  return {Contents::Kind::random, type, seed, low, high, {}};
}
GPUBENCH_ANYWHERE Contents random_signs(ElementType type, Bits seed) {
  return {Contents::Kind::signs, type, seed, -1, 1, {}};
}
GPUBENCH_ANYWHERE Contents repeated_contents(ElementType type, Bits bits) {
  return {Contents::Kind::repeated, type, bits & all_ones(type), 0, 0, {}};
}
GPUBENCH_ANYWHERE Contents contents_of(const Array& array) {
  return {Contents::Kind::copy, array.type, 0, 0, 0, array};
}

// SplitMix64's output for a counter, as a number in [0, 1).
GPUBENCH_ANYWHERE double uniform(Bits seed, Index i) {
  Bits x = seed + (static_cast<Bits>(i) + 1) * 0x9e3779b97f4a7c15ULL;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return static_cast<double>(static_cast<Index>((x ^ (x >> 31)) >> 11)) * 0x1p-53;
}

GPUBENCH_ANYWHERE Bits element_at(const Contents& contents, Index i) {
  if (contents.kind == Contents::Kind::repeated) return contents.bits;
  if (contents.kind == Contents::Kind::copy) return load(contents.source, i);
  const double value = contents.low + (contents.high - contents.low) * uniform(contents.bits, i);
  if (contents.kind == Contents::Kind::signs) return encode(contents.type, value < 0 ? -1 : 1);
  const Bits bits = encode(contents.type, value);
  // Rounding to a narrow type can reach `high`, which the range excludes.
  return decode(contents.type, bits) < contents.high ? bits : encode(contents.type, contents.low);
}

// An element passes if |actual - expected| <= absolute + relative * (|expected| + rms).
struct Tolerance {
  bool same_bits;  // overrides the rest
  double absolute;
  double relative;
  double rms;
};

struct Comparison {
  Bits first_mismatch = ~Bits{0};
  Bits mismatches = 0;
  double error_squares = 0;
  double expected_squares = 0;
  double worst = 0;  // the least `relative` under which every element would pass
};

GPUBENCH_ANYWHERE void compare_element(const Array& actual, const Contents& expected,
                                       const Tolerance& tolerance, Index i, Comparison& result) {
  const Bits got_bits = load(actual, i);
  const Bits want_bits = element_at(expected, i);
  bool passes = got_bits == want_bits;
  if (!tolerance.same_bits) {
    const double got = decode(actual.type, got_bits);
    const double want = decode(expected.type, want_bits);
    const double error = got == want ? 0 : fabs(got - want);  // equal infinities agree
    const double scale = (isfinite(want) ? fabs(want) : 0) + tolerance.rms;
    // A double cannot tell large integers apart, so exact integers are left to their bits.
    if (!is_integer(actual.type) || tolerance.absolute + tolerance.relative > 0) {
      passes = error <= tolerance.absolute + tolerance.relative * scale;  // false for NaN
    }
    result.error_squares += error * error;
    if (isfinite(want)) result.expected_squares += want * want;
    if (!passes) result.worst = fmax(result.worst, isnan(error) ? 1e300 : error / scale);
  }
  if (passes) return;
  ++result.mismatches;
  if (static_cast<Bits>(i) < result.first_mismatch) result.first_mismatch = static_cast<Bits>(i);
}

GPUBENCH_ANYWHERE void merge(Comparison& total, const Comparison& part) {
  if (part.first_mismatch < total.first_mismatch) total.first_mismatch = part.first_mismatch;
  total.mismatches += part.mismatches;
  total.error_squares += part.error_squares;
  total.expected_squares += part.expected_squares;
  total.worst = fmax(total.worst, part.worst);
}

}  // namespace gpubench
