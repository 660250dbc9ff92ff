// An error on its way from one process to another.
#pragma once

#include <optional>

#include "support/error.hpp"
#include "support/reflection.hpp"

namespace gpubench {

struct ErrorEnvelope {
  static ErrorEnvelope of(const std::exception& error) {
    const auto* of_case = dynamic_cast<const CaseError*>(&error);
    return {error.what(), of_case != nullptr ? std::optional(of_case->status) : std::nullopt,
            dynamic_cast<const InputError*>(&error) != nullptr};
  }

  // Whatever is neither a case's fault nor the input's is the machine's.
  [[noreturn]] void raise() const {
    if (status) throw CaseError(*status, message);
    if (is_of_input) throw InputError(message);
    throw EnvironmentError(message);
  }

  std::string message;
  std::optional<Status> status;
  bool is_of_input = false;
  GPUBENCH_FIELDS(message, status, is_of_input)
};

}  // namespace gpubench
