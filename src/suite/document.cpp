#include "suite/document.hpp"

#include <fmt/format.h>

#include "suite/syntax.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

constexpr std::uintmax_t max_file_mib = 16;

}  // namespace

struct Node::File {
  Json root;
  std::string label;
  fs::path folder;
};

Node Node::load(const fs::path& file, const std::string& label) {
  if (fs::is_regular_file(file) && fs::file_size(file) > max_file_mib << 20) {
    throw InputError(fmt::format("{}: larger than {} MiB, the limit for a suite; is it one?", label,
                                 max_file_mib));
  }
  const std::string text(as_utf8(read_file(file), label));
  check_syntax(text, label);
  auto loaded = std::make_shared<const File>(
      File{Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true), label,
           fs::absolute(file).parent_path()});
  return {loaded, loaded->root, ""};
}

std::string Node::place() const {
  return path_.empty() ? file_->label : file_->label + ": " + path_;
}

void Node::fail(std::string_view message) const {
  throw InputError(fmt::format("{}: {}", place(), message));
}

void Node::require(bool satisfied, std::string_view wanted) const {
  if (!satisfied) fail(fmt::format("write {} here, not {:.60}", wanted, dump(*value_)));
}

bool Node::is_null() const { return value_->is_null(); }
bool Node::is_text() const { return value_->is_string(); }
bool Node::is_list() const { return value_->is_array(); }
bool Node::is_object() const { return value_->is_object(); }

Node Node::member(const std::string& key, const Json& value) const {
  return {file_, value, path_.empty() ? key : path_ + '.' + key};
}

void Node::allow_keys(std::initializer_list<std::string> keys) const {
  for (const auto& [key, value] : members()) {
    if (!contains(keys, key) && key != "$schema") fail(unknown_name("key", key, keys));
  }
}

std::optional<Node> Node::find(const std::string& key) const {
  require(is_object(), "an object in { }");
  if (!value_->contains(key)) return std::nullopt;
  return member(key, value_->at(key));
}

Node Node::at(const std::string& key, std::string_view example) const {
  if (auto found = find(key)) return std::move(*found);
  fail(fmt::format(R"("{0}" is missing; add it, as in "{0}": {1})", key, example));
}

std::vector<std::pair<std::string, Node>> Node::members() const {
  require(is_object(), "an object in { }");
  std::vector<std::pair<std::string, Node>> members;
  for (const auto& [key, value] : value_->items()) members.emplace_back(key, member(key, value));
  return members;
}

std::vector<Node> Node::items() const {
  if (!is_list()) return {*this};
  std::vector<Node> items;
  for (const Json& item : *value_) {
    items.push_back({file_, item, fmt::format("{}[{}]", path_, items.size())});
  }
  return items;
}

std::string Node::digest() const { return gpubench::digest(dump(*value_)); }

std::string Node::text() const {
  require(is_text() && !value_->get_ref<const std::string&>().empty(), "some text in quotes");
  std::string text = *value_;
  require(printable(text) == text && text.find_first_of("\n\t") == std::string::npos,
          "text without control characters (in a path, use / and not \\)");
  return text;
}

bool Node::flag() const {
  require(value_->is_boolean(), "true or false");
  return *value_;
}

double Node::number() const { return formula({}).real({}); }

int Node::count() const {
  const std::int64_t count = formula({}).size({}, 1);
  require(count <= 1'000'000, "at most a million");
  return static_cast<int>(count);
}

Expression Node::expression() const {
  require(value_->is_primitive() && !is_null(), "a number, or an expression in quotes");
  return {is_text() ? value_->get<std::string>() : dump(*value_), place()};
}

Expression Node::formula(std::span<const std::string> names) const {
  Expression parsed = expression();
  parsed.require_names_in(names);
  return parsed;
}

const fs::path& Node::folder() const { return file_->folder; }
fs::path Node::path() const { return folder() / text(); }

fs::path Node::existing_path() const {
  std::error_code error;
  fs::path found = fs::canonical(path(), error);
  if (!error) return found;
  fail(fmt::format("cannot find {}: {}\n  paths are relative to the suite file",
                   path().lexically_normal().string(), error.message()));
}

std::string Node::one_of(std::string_view kind, std::span<const std::string> choices) const {
  std::string chosen = text();
  if (!contains(choices, chosen)) fail(unknown_name(kind, chosen, choices));
  return chosen;
}

}  // namespace gpubench
