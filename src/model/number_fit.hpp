#pragma once

#include <cmath>

#include "model/element.hpp"
#include "support/bindings.hpp"

namespace gpubench {

// The bits of `value` as a `type`. Floats may round, but nothing may overflow, wrap or lose a
// fraction.
inline std::optional<Bits> bits_if_it_fits(ElementType type, const Value& value) {
  if (!is_integer(type)) {
    const double real = as_real(value).value_or(NAN);
    const Bits bits = encode(type, real);
    const double stored = std::abs(decode(type, bits));
    const bool saturated = stored > 1 && std::abs(real) > 1.25 * stored;
    if (std::isfinite(real) && (!std::isfinite(stored) || saturated)) return std::nullopt;
    return bits;
  }
  const auto whole = as_integer(value);
  if (!whole) return std::nullopt;
  const Bits bits = static_cast<Bits>(*whole) & all_ones(type);
  const bool intact = is_signed(type) ? sign_extended(type, bits) == *whole
                                      : *whole >= 0 && bits == static_cast<Bits>(*whole);
  return intact ? std::optional(bits) : std::nullopt;
}

}  // namespace gpubench
