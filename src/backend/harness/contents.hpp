// What a buffer should hold. Every device fills by looping over element_at, so a test on the CPU
// covers the GPU's logic too.
#pragma once

#include "../../model/element.hpp"

namespace gpubench {

// A rule that gives any element on demand. Random inputs are checked by drawing them again, so
// they need no second copy.
struct Contents {
  enum class Kind : unsigned char { uniform, signs, all_bits, repeated, copy };
  Kind kind;
  ElementType type;
  Bits bits;  // the seed, or the element to repeat
  double low;
  double high;
  Array source;
  double perturbation = 0;  // each element moves up or down by this fraction of itself
  Bits perturbation_seed = 0;
};

GPUBENCH_ANYWHERE Contents random_contents(ElementType type, Bits seed, double low, double high) {
  return {Contents::Kind::uniform, type, seed, low, high, {}};
}
GPUBENCH_ANYWHERE Contents random_signs(ElementType type, Bits seed) {
  return {Contents::Kind::signs, type, seed, -1, 1, {}};
}
GPUBENCH_ANYWHERE Contents random_bits(ElementType type, Bits seed) {
  return {Contents::Kind::all_bits, type, seed, 0, 0, {}};
}
GPUBENCH_ANYWHERE Contents repeated_contents(ElementType type, Bits bits) {
  return {Contents::Kind::repeated, type, bits & all_ones(type), 0, 0, {}};
}
GPUBENCH_ANYWHERE Contents contents_of(const Array& array) {
  return {Contents::Kind::copy, array.type, 0, 0, 0, array};
}

// SplitMix64's output for a counter.
GPUBENCH_ANYWHERE Bits random_word(Bits seed, Index i) {
  Bits x = seed + (static_cast<Bits>(i) + 1) * 0x9e3779b97f4a7c15ULL;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

// In [0, 1).
GPUBENCH_ANYWHERE double uniform(Bits seed, Index i) {
  return static_cast<double>(static_cast<Index>(random_word(seed, i) >> 11)) * 0x1p-53;
}

GPUBENCH_ANYWHERE Bits unperturbed_element_at(const Contents& contents, Index i) {
  using Kind = Contents::Kind;
  if (contents.kind == Kind::repeated) return contents.bits;
  if (contents.kind == Kind::copy) return load(contents.source, i);
  if (contents.kind == Kind::all_bits)
    return random_word(contents.bits, i) & all_ones(contents.type);
  const double value = contents.low + (contents.high - contents.low) * uniform(contents.bits, i);
  if (contents.kind == Kind::signs) return encode(contents.type, value < 0 ? -1 : 1);
  const Bits bits = encode(contents.type, value);
  // Rounding to a narrow type can reach `high`, which the range excludes.
  return decode(contents.type, bits) < contents.high ? bits : encode(contents.type, contents.low);
}

GPUBENCH_ANYWHERE Bits element_at(const Contents& contents, Index i) {
  const Bits bits = unperturbed_element_at(contents, i);
  if (contents.perturbation == 0) return bits;
  const double direction = uniform(contents.perturbation_seed, i) < 0.5 ? -1 : 1;
  return encode(contents.type,
                decode(contents.type, bits) * (1 + direction * contents.perturbation));
}

}  // namespace gpubench
