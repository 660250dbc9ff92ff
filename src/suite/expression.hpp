// The arithmetic that a suite may use: C's, on checked 64-bit integers and doubles, plus `**`.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "support/bindings.hpp"

namespace gpubench {

// The values that names stand for.
struct Scope {
  const Bindings* facts = nullptr;
  const Bindings* shape = nullptr;
  const Bindings* knobs = nullptr;
};

// Errors are InputErrors that open with `place`: "mine.json: variants[1].grid[0]".
class Expression {
 public:
  Expression(std::string text, std::string place);

  Value evaluate(const Scope& scope) const;  // never a word
  double real(const Scope& scope) const;
  double amount(const Scope& scope) const;  // not negative
  std::int64_t size(const Scope& scope, std::int64_t at_least) const;
  bool holds(const Scope& scope) const { return real(scope) != 0; }

  const std::string& text() const { return text_; }
  const std::vector<std::string>& names() const { return names_; }
  void require_names_in(std::span<const std::string> known) const;

  [[noreturn]] void fail(std::string_view message, const Scope& scope = {}) const;

  struct Term;

 private:
  std::string text_;
  std::string place_;
  std::vector<std::string> names_;
  std::shared_ptr<const Term> root_;
};

}  // namespace gpubench
