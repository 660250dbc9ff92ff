#include "measure/tolerance.hpp"

#include <fmt/format.h>

#include <cmath>

#include "suite/problem.hpp"

namespace gpubench {
namespace {

// Fewer elements than this may all be small by chance.
constexpr std::int64_t few_elements = 64;

// Another order of summation, fast math, TF32 and bf16 operands all stay below this.
constexpr double most_typical_rounding = 0x1p-9;

// What a type cannot tell from zero. GPUs may flush FP32's subnormals, and so bf16's.
double underflow_of(ElementType type) {
  const bool may_flush = type == ElementType::f32 || type == ElementType::bf16;
  return may_flush ? std::numeric_limits<float>::min() : decode(type, 1);
}

}  // namespace

Tolerance tolerance_for(const Buffer& buffer, const Expectation& expected,
                        std::optional<double> variants_own, bool is_refined) {
  const bool is_float = !is_integer(buffer.type);
  Tolerance tolerance{.test = Tolerance::Test::within_with_statistics,
                      .absolute = buffer.absolute_tolerance,
                      .relative = buffer.relative_tolerance,
                      .scale = expected.magnitudes.scale(),
                      .rms = expected.magnitudes.rms(),
                      .zeros_are_exact = is_float && expected.magnitudes.has_many_zeros()};
  if (is_float && variants_own) tolerance.relative = *variants_own;
  if (is_float && tolerance.relative > 0) tolerance.absolute += underflow_of(buffer.type);
  // With the cap on the relative part, these two keep all zeros from ever passing.
  if (tolerance.rms > 0) tolerance.absolute = std::min(tolerance.absolute, tolerance.rms / 15);
  if (is_refined && is_float && expected.sensitivities) {
    tolerance.sensitivity_weight = std::min(1.0, 0.01 / tolerance.relative);
    tolerance.sensitivities = *expected.sensitivities;
  }
  return tolerance;
}

bool may_be_cancellation(const Buffer& buffer, const Tolerance& tolerance,
                         const Discrepancy& found) {
  if (is_integer(buffer.type) || tolerance.relative == 0 || !std::isfinite(found.error_squares))
    return false;
  const double most_norm =
      std::clamp(4 * tolerance.relative, 2 * most_typical_rounding, max_relative_tolerance);
  return buffer.count < few_elements ||
         found.error_squares <= most_norm * most_norm * found.expected_squares;
}

std::optional<double> absolute_noise_in(Device& device, const Array& actual,
                                        const Expectation& expected, const Tolerance& tolerance,
                                        const Discrepancy& found) {
  if (is_integer(actual.type)) return std::nullopt;
  const Magnitudes& magnitudes = expected.magnitudes;
  const double noise = least_in_binade(binade_of(found.largest_error) + 1);
  // It must be a few roundings of a number that is about 1 or less, and that the output reaches.
  const double rounding = std::max(tolerance.relative / 64, epsilon(actual.type) / 8);
  constexpr double most_reached = 128;  // more is a mask
  if (tolerance.relative == 0 || !(noise <= 8 * rounding) ||
      magnitudes.count_between(noise / (2 * rounding), most_reached) == 0)
    return std::nullopt;

  // Above these, the relative tolerance hides it.
  const double least_witness = 4 * noise;
  const double most_witness = noise / tolerance.relative;
  if (actual.count <= 4 * few_elements && magnitudes.count_between(least_witness, most_witness) < 8)
    return noise;  // too few to show it either way
  constexpr double band = 8;
  Tolerance witnesses{.test = Tolerance::Test::within_with_statistics,
                      .absolute = noise / 64,
                      .relative = tolerance.relative};
  for (witnesses.from = least_witness; witnesses.from < most_witness; witnesses.from *= band) {
    witnesses.below = band * witnesses.from;
    const auto count =
        static_cast<double>(magnitudes.count_between(witnesses.from, witnesses.below));
    const Discrepancy seen = device.compare(actual, contents_of(expected.values), witnesses);
    const bool has_both_signs =
        seen.deviations * seen.deviations <= (4 + count / 4) * seen.deviation_squares;
    if (8 * static_cast<double>(seen.mismatches) > count && has_both_signs) return noise;
  }
  return std::nullopt;
}

std::string rounding_advice(const Buffer& buffer, const Discrepancy& found) {
  if (is_integer(buffer.type)) return "";
  const auto count = static_cast<double>(buffer.count);
  const double typical = std::sqrt(found.deviation_squares / count);
  const bool is_small = typical <= std::max(most_typical_rounding, epsilon(buffer.type) / 2);
  // Lost terms or a wrong factor push every element one way. Rounding scatters.
  const bool is_scattered = std::abs(found.deviations / count) <= std::max(0x1p-14, 0.85 * typical);
  // Nor does rounding spare all the other elements while a few are far off.
  const bool is_widespread = found.worst <= std::clamp(std::sqrt(count) / 3, 4.0, 50.0) * typical;
  const double decade = std::pow(10, std::floor(std::log10(2 * found.worst)));
  const double enough = std::ceil(2 * found.worst / decade) * decade;
  if (!is_small || !is_scattered || !is_widespread || !(enough <= max_relative_tolerance))
    return "";
  return fmt::format(
      "\nthis looks like rounding. If {} comes from long sums, give it their \"sum_length\";\n"
      R"(if fast math or fewer bits are meant, add "tolerance": {:.0e} to the variant)",
      buffer.name, enough);
}

}  // namespace gpubench
