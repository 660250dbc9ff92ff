// How far an output may be from its expectation, and which errors look like rounding.
// docs/verification.md gives the rule.
#pragma once

#include "measure/reference.hpp"

namespace gpubench {

// With the expectation's sensitivities, if `is_refined`.
Tolerance tolerance_for(const Buffer& buffer, const Expectation& expected,
                        std::optional<double> variants_own, bool is_refined);

// Whether sensitivities, which cost several runs of the reference, could excuse what was found.
bool may_be_cancellation(const Buffer& buffer, const Tolerance& tolerance,
                         const Discrepancy& found);

// Formulas such as 1 + tanh(x) leave a small absolute error in every element, which swamps the
// smallest. Returns that error if it is all that was found. Larger elements must show it too, and
// in both directions, which those of a kernel that drops or offsets its small values do not.
std::optional<double> absolute_noise_in(Device& device, const Array& actual,
                                        const Expectation& expected, const Tolerance& tolerance,
                                        const Discrepancy& found);

// Lines to add to a message, or nothing. `found` has statistics.
std::string rounding_advice(const Buffer& buffer, const Discrepancy& found);

}  // namespace gpubench
