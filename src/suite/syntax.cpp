#include "suite/syntax.hpp"

#include <fmt/format.h>

#include "suite/document.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

constexpr std::size_t max_depth = 32;
constexpr std::size_t max_keys = 1000;

class Checker : public Json::json_sax_t {
 public:
  Checker(std::string_view text, std::string_view label) : text_(text), label_(label) {}

  const std::vector<std::string>& unfilled() const { return unfilled_; }

  bool null() override { return step(); }
  bool boolean(bool /*value*/) override { return step(); }
  bool number_integer(number_integer_t /*value*/) override { return step(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return step(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return step(); }
  bool binary(binary_t& /*value*/) override { return step(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool string(string_t& value) override {
    if (value.starts_with(unfilled_mark)) unfilled_.push_back(path() + ": " + value);
    return step();
  }

  bool key(string_t& name) override {
    std::vector<std::string>& keys = levels_.back().keys;
    const bool repeated = contains(keys, name);
    keys.push_back(name);
    if (repeated) fail("this key is repeated; keep one, or give it a list of values");
    if (keys.size() > max_keys) fail(fmt::format("more than {} keys in one object", max_keys));
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const Json::exception& error) override {
    const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
    const std::size_t line_start = before.rfind('\n') + 1;  // npos + 1 is 0
    const std::string_view line = text_.substr(line_start, 200);
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(" - ") == std::string_view::npos ? 0 : cause.find(" - ") + 3);
    cause = cause.substr(0, cause.find("; last read"));
    const bool after_comma =
        token.find(',') != std::string::npos &&
        (cause.starts_with("unexpected '}'") || cause.starts_with("unexpected ']'"));
    throw InputError(fmt::format(
        "{}: line {}, column {}: {}\n  {}\n  {}", label_, std::ranges::count(before, '\n') + 1,
        before.size() - line_start + 1, cause, line.substr(0, line.find_first_of("\r\n")),
        after_comma
            ? "remove the comma before the closing bracket"
            : "a suite is JSON saved as UTF-8, with straight double quotes; comments are allowed"));
  }

 private:
  struct Level {
    std::vector<std::string> keys;  // none in a list
    std::size_t index = 0;
  };

  bool enter() {
    if (levels_.size() == max_depth) fail(fmt::format("nested more than {} deep", max_depth));
    levels_.emplace_back();
    return true;
  }

  bool leave() {
    levels_.pop_back();
    return step();
  }

  bool step() {
    if (!levels_.empty()) ++levels_.back().index;
    return true;
  }

  std::string path() const {
    std::string path;
    for (const auto& [keys, index] : levels_) {
      path += keys.empty() ? fmt::format("[{}]", index) : (path.empty() ? "" : ".") + keys.back();
    }
    return path;
  }

  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(fmt::format("{}: {}: {}", label_, path(), message));
  }

  std::string_view text_;
  std::string_view label_;
  std::vector<Level> levels_;
  std::vector<std::string> unfilled_;
};

}  // namespace

void check_syntax(const std::string& text, const std::string& label) {
  Checker checker(text, label);
  Json::sax_parse(text, &checker, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  if (checker.unfilled().empty()) return;
  throw InputError(fmt::format("{}: fill in each {} first:\n  {}", label, unfilled_mark,
                               join(checker.unfilled(), "\n  ")));
}

}  // namespace gpubench
