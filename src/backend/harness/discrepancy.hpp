// How far a buffer is from what it should hold. Every device compares by looping over
// compare_element.
#pragma once

#include "contents.hpp"

namespace gpubench {

// An element passes if |actual - expected| <= absolute + relative * size, where
// size = |expected| + clamp(|expected|, scale, rms) + sensitivity_weight * sensitivities[i].
struct Tolerance {
  enum class Test : unsigned char { same_bits, within, within_with_statistics };
  Test test = Test::same_bits;
  double absolute = 0;
  double relative = 0;
  double scale = 0;
  double rms = 0;
  bool zeros_are_exact = false;  // and so have no scale
  double sensitivity_weight = 0;
  Array sensitivities = {};  // of f64; read only if they have weight
  // If `below` is set, only elements whose expected magnitude is in [from, below) can fail.
  double from = 0;
  double below = 0;
};

struct Discrepancy {
  Bits mismatches = 0;
  Bits first_mismatch = ~Bits{0};
  Bits first_value = 0;      // what the buffer held there
  double worst = 0;          // the least `relative` under which every element would pass
  double largest_error = 0;  // of the elements that fail

  // The statistics are sums over all elements. A deviation is an error over its element's size,
  // and is positive away from zero.
  double error_squares = 0;
  double expected_squares = 0;
  double deviations = 0;
  double deviation_squares = 0;
};

constexpr double unbounded_error = 1e300;  // stands for NaN, which fmax would drop

GPUBENCH_ANYWHERE bool is_within(double got, double want, const Tolerance& tolerance, Index i,
                                 Discrepancy& result) {
  if (tolerance.below > 0 && !(fabs(want) >= tolerance.from && fabs(want) < tolerance.below))
    return true;
  const bool agrees = got == want || (isnan(got) && isnan(want));  // equal infinities too
  const double error = agrees ? 0 : fabs(got - want);
  const double magnitude = isfinite(want) ? fabs(want) : 0;
  double size = magnitude + (magnitude < tolerance.scale
                                 ? tolerance.scale
                                 : (magnitude < tolerance.rms ? magnitude : tolerance.rms));
  if (want == 0 && tolerance.zeros_are_exact) size = 0;
  if (tolerance.sensitivity_weight > 0)
    size += tolerance.sensitivity_weight * address_of<double>(tolerance.sensitivities)[i];
  if (tolerance.test == Tolerance::Test::within_with_statistics) {
    const double outward = want < 0 ? want - got : got - want;
    const double deviation = error <= tolerance.absolute ? 0 : outward / size;
    result.error_squares += error * error;
    result.expected_squares += magnitude * magnitude;
    result.deviations += deviation;
    result.deviation_squares += deviation * deviation;
  }
  if (error <= tolerance.absolute + tolerance.relative * size) return true;  // false for NaN
  result.worst = fmax(result.worst, fmin((error - tolerance.absolute) / size, unbounded_error));
  result.largest_error = fmax(result.largest_error, fmin(error, unbounded_error));
  return false;
}

GPUBENCH_ANYWHERE void compare_element(const Array& actual, const Contents& expected,
                                       const Tolerance& tolerance, Index i, Discrepancy& result) {
  const Bits got = load(actual, i);
  const Bits want = element_at(expected, i);
  bool passes = got == want && actual.type == expected.type;
  if (tolerance.test == Tolerance::Test::within_with_statistics ||
      (tolerance.test == Tolerance::Test::within && !passes)) {
    const bool is_near =
        is_within(decode(actual.type, got), decode(expected.type, want), tolerance, i, result);
    // A double cannot tell large integers apart, so exact integers are left to their bits.
    if (!is_integer(actual.type) || tolerance.absolute + tolerance.relative > 0) passes = is_near;
  }
  if (passes) return;
  ++result.mismatches;
  if (static_cast<Bits>(i) > result.first_mismatch) return;
  result.first_mismatch = static_cast<Bits>(i);
  result.first_value = got;
}

// Whether elements with the bytes of `expected.source` need no compare_element.
GPUBENCH_ANYWHERE bool is_settled_by_same_bytes(const Array& actual, const Contents& expected,
                                                const Tolerance& tolerance) {
  return expected.kind == Contents::Kind::copy && expected.type == actual.type &&
         expected.perturbation == 0 && tolerance.test != Tolerance::Test::within_with_statistics;
}

GPUBENCH_ANYWHERE void merge(Discrepancy& total, const Discrepancy& part) {
  total.mismatches += part.mismatches;
  if (part.first_mismatch < total.first_mismatch) {
    total.first_mismatch = part.first_mismatch;
    total.first_value = part.first_value;
  }
  total.worst = fmax(total.worst, part.worst);
  total.largest_error = fmax(total.largest_error, part.largest_error);
  total.error_squares += part.error_squares;
  total.expected_squares += part.expected_squares;
  total.deviations += part.deviations;
  total.deviation_squares += part.deviation_squares;
}

// Where the blocks of a GPU add up one comparison.
struct SharedDiscrepancy {
  Discrepancy total;
  unsigned finished_blocks = 0;
};

}  // namespace gpubench
