#include "suite/expression.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <regex>

#include "suite/arithmetic.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench {

// A number, a name (held as a word), or an operation on two terms.
struct Expression::Term {
  Value leaf;
  const Operation* operation = nullptr;
  std::shared_ptr<const Term> left;
  std::shared_ptr<const Term> right;
};

namespace {

constexpr std::size_t max_length = 1000;  // also bounds the depth of every recursion here

using Term = std::shared_ptr<const Expression::Term>;

Term leaf(Value value) {
  return std::make_shared<Expression::Term>(Expression::Term{std::move(value), nullptr, {}, {}});
}

Term combine(const Operation& operation, Term left, Term right) {
  return std::make_shared<Expression::Term>(
      Expression::Term{{}, &operation, std::move(left), std::move(right)});
}

// "4k" is 4000 to some and 4096 to others. Empty for any other text.
std::string advice_on_suffix(const std::string& text) {
  static const std::regex with_suffix(R"(([\d.]+) ?([kmg])(i?)b?)", std::regex::icase);
  std::smatch match;
  if (!std::regex_match(text, match, with_suffix)) return "";
  const auto power =
      1 + std::string_view("kmg").find(static_cast<char>(std::tolower(*match[2].first)));
  const std::string decimal =
      match.length(3) > 0 ? "" : fmt::format(", or {}e{}", match.str(1), 3 * power);
  return fmt::format("; write {} * 2**{}{}", match.str(1), 10 * power, decimal);
}

class Parser {
 public:
  Parser(std::string_view text, std::vector<std::string>& names) : rest_(text), names_(names) {}

  Term whole() {
    Term term = binary(1);
    if (accept("^")) throw ExpressionError("has ^; write ** for a power");
    if (accept("=")) throw ExpressionError("has =; write == to compare");
    if (!rest_.empty()) expected("an operator");
    return term;
  }

 private:
  [[noreturn]] void expected(std::string_view what) const {
    throw ExpressionError(rest_.empty() ? fmt::format("ends where {} should come", what)
                                        : fmt::format("needs {} at \"{}\"", what, rest_));
  }

  bool next_is(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
    return rest_.starts_with(token);
  }

  bool accept(std::string_view token) {
    if (!next_is(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) expected(fmt::format("\"{}\"", token));
  }

  Term binary(int lowest_precedence) {
    Term left = unary();
    while (true) {
      const auto next = std::ranges::find_if(operations(), [&](const Operation& candidate) {
        return candidate.precedence > 0 && next_is(candidate.spelling);
      });
      if (next == operations().end() || next->precedence < lowest_precedence) return left;
      accept(next->spelling);
      const bool groups_to_the_right = next->spelling == "**";
      left = combine(*next, left, binary(next->precedence + (groups_to_the_right ? 0 : 1)));
    }
  }

  Term unary() {
    if (accept("-")) return combine(operation("-"), leaf(0), binary(operation("**").precedence));
    if (accept("!")) return combine(operation("=="), leaf(0), unary());
    if (accept("(")) {
      Term inner = binary(1);
      expect(")");
      return inner;
    }
    const std::string word(rest_.begin(), std::ranges::find_if_not(rest_, is_identifier_char));
    if (!is_identifier(word)) return number();
    accept(word);
    if (accept("(")) return call(word);
    if (word == "true" || word == "false") return leaf(word == "true" ? 1 : 0);
    if (!contains(names_, word)) names_.push_back(word);
    return leaf(word);
  }

  Term call(const std::string& name) {
    std::vector<std::string> functions;
    for (const Operation& known : operations()) {
      if (known.precedence == 0) functions.emplace_back(known.spelling);
    }
    if (!contains(functions, name)) {
      throw ExpressionError("calls an " + unknown_name("function", name, functions));
    }
    Term first = binary(1);
    expect(",");
    Term second = binary(1);
    expect(")");
    return combine(operation(name), first, second);
  }

  Term number() {
    double real = 0;
    const auto parsed = std::from_chars(rest_.begin(), rest_.end(), real);
    if (parsed.ec != std::errc()) expected("a number or a name");
    const std::string_view digits(rest_.begin(), parsed.ptr);
    rest_.remove_prefix(digits.size());
    next_is("");
    const std::string word(digits.begin(), std::ranges::find_if_not(rest_, is_identifier_char));
    const std::string advice =
        rest_.empty() || !is_identifier_char(rest_.front()) ? "" : advice_on_suffix(word);
    if (!advice.empty()) throw ExpressionError("has " + word + advice);
    if (digits.find('.') != std::string_view::npos) return leaf(real);
    std::int64_t integer = 0;
    const auto exact = std::from_chars(digits.begin(), digits.end(), integer);
    if (exact.ec != std::errc()) throw ExpressionError("overflows 64 bits; use smaller sizes");
    if (exact.ptr == parsed.ptr) return leaf(integer);
    const auto whole = as_integer(real);  // 1e6
    return whole ? leaf(*whole) : leaf(real);
  }

  std::string_view rest_;
  std::vector<std::string>& names_;
};

const Value* look_up(const Scope& scope, std::string_view name) {
  for (const Bindings* bindings : {scope.knobs, scope.shape, scope.facts}) {
    if (bindings == nullptr) continue;
    if (const Value* value = find_value(*bindings, name)) return value;
  }
  return nullptr;
}

Value value_of(const Expression::Term& term, const Scope& scope) {
  if (term.operation != nullptr) {
    const Value left = value_of(*term.left, scope);
    // Short circuits let `t > 0 && n % t == 0` guard its own division.
    if (term.operation->spelling == "&&" && as_real(left) == 0) return 0;
    if (term.operation->spelling == "||" && as_real(left) != 0) return 1;
    return term.operation->apply(left, value_of(*term.right, scope));
  }
  const auto* name = std::get_if<std::string>(&term.leaf);
  if (name == nullptr) return term.leaf;
  const Value* value = look_up(scope, *name);
  if (value == nullptr || !as_real(*value)) {
    throw ExpressionError(fmt::format("uses {}, which is not a number{}", *name,
                                      value != nullptr ? advice_on_suffix(to_text(*value)) : ""));
  }
  return *value;
}

}  // namespace

Expression::Expression(std::string text, std::string place)
    : text_(std::move(text)), place_(std::move(place)) {
  if (text_.size() > max_length) {
    throw InputError(fmt::format("{}: longer than {} characters; shorten it", place_, max_length));
  }
  try {
    root_ = Parser(text_, names_).whole();
  } catch (const ExpressionError& error) {
    fail(error.what());
  }
}

Value Expression::evaluate(const Scope& scope) const {
  try {
    return value_of(*root_, scope);
  } catch (const ExpressionError& error) {
    fail(error.what(), scope);
  }
}

double Expression::real(const Scope& scope) const { return as_real(evaluate(scope)).value_or(0); }

double Expression::amount(const Scope& scope) const {
  const double value = real(scope);
  if (value < 0) fail("is negative; give zero or more", scope);
  return value;
}

std::int64_t Expression::size(const Scope& scope, std::int64_t at_least) const {
  const Value value = evaluate(scope);
  const auto integer = as_integer(value);
  if (integer && *integer >= at_least) return *integer;
  if (as_real(value) >= 0x1p63) fail("overflows 64 bits; use smaller sizes", scope);
  const std::string result = to_text(value) == text_ ? "" : "is " + to_text(value) + ", which ";
  fail(fmt::format("{}is {}; give a whole number of at least {}", result,
                   !integer ? "fractional" : (*integer < 0 ? "negative" : "too small"), at_least),
       scope);
}

void Expression::require_names_in(std::span<const std::string> known) const {
  for (const std::string& name : names_) {
    if (!contains(known, name)) throw InputError(place_ + ": " + unknown_name("name", name, known));
  }
}

void Expression::fail(std::string_view message, const Scope& scope) const {
  Bindings involved;
  for (const std::string& name : names_) {
    if (const Value* value = look_up(scope, name)) involved.push_back({name, *value});
  }
  throw InputError(fmt::format("{}: \"{}\" {}{}", place_, text_, message,
                               involved.empty() ? "" : "\n  at " + to_text(involved)));
}

}  // namespace gpubench
