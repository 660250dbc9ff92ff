// The operators and functions of expressions.
#pragma once

#include <span>
#include <stdexcept>

#include "support/bindings.hpp"

namespace gpubench {

// Knows what went wrong but not where; Expression adds the place.
struct ExpressionError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Operation {
  std::string_view spelling;
  int precedence;  // higher binds tighter; 0 for a function of two arguments
  Value (*apply)(const Value& left, const Value& right);
};

// Where one spelling begins another, the longer comes first.
std::span<const Operation> operations();
const Operation& operation(std::string_view spelling);

}  // namespace gpubench
