#include "measure/tolerance.hpp"

#include <fmt/format.h>

#include <cmath>

#include "suite/problem.hpp"

namespace gpubench {
namespace {

// Fewer elements than this may all be small by chance.
constexpr std::int64_t few_elements = 64;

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
                      .rms = expected.magnitudes.rms()};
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
  const double most_norm = std::min(4 * tolerance.relative, max_relative_tolerance);
  return buffer.count < few_elements ||
         found.error_squares <= most_norm * most_norm * found.expected_squares;
}

std::optional<double> absolute_noise_in(Device& device, const Array& actual,
                                        const Expectation& expected, const Tolerance& tolerance,
                                        const Discrepancy& found) {
  const double noise = least_in_binade(binade_of(found.largest_error) + 1);
  // It must be the rounding of a number that is at most about 1, and that the output reaches.
  const double rounded = noise / tolerance.relative;
  if (is_integer(actual.type) || !(rounded <= 1) ||
      expected.magnitudes.count_between(rounded, 256 * rounded) == 0)
    return std::nullopt;
  constexpr double band = 8;
  Tolerance witnesses{
      .test = Tolerance::Test::within, .absolute = noise / 64, .relative = tolerance.relative};
  for (witnesses.from = 4 * noise; witnesses.from < rounded; witnesses.from *= band) {
    witnesses.below = band * witnesses.from;
    const Bits noisy = device.compare(actual, contents_of(expected.values), witnesses).mismatches;
    if (8 * noisy > expected.magnitudes.count_between(witnesses.from, witnesses.below))
      return noise;
  }
  return std::nullopt;
}

std::string rounding_advice(const Buffer& buffer, const Discrepancy& found) {
  if (is_integer(buffer.type)) return "";
  const auto count = static_cast<double>(buffer.count);
  const double typical = std::sqrt(found.deviation_squares / count);
  // Another order of summation, fast math, TF32 and bf16 operands all stay below this.
  const bool is_small = typical <= std::max(0x1p-9, 2 * epsilon(buffer.type));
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
