// A suite file as a tree in which every value knows its place, so that errors can point at it.
#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "suite/expression.hpp"
#include "support/files.hpp"
#include "support/reflection.hpp"
#include "support/text.hpp"

namespace gpubench {

// Opens a string that `gpubench init` left for the user to fill in.
constexpr std::string_view unfilled_mark = "TODO";

class Node {
 public:
  // `label` names the file in messages.
  static Node load(const fs::path& file, const std::string& label);

  std::string place() const;
  [[noreturn]] void fail(std::string_view message) const;

  bool is_null() const;
  bool is_text() const;
  bool is_list() const;
  bool is_object() const;

  void allow_keys(std::initializer_list<std::string> keys) const;
  std::optional<Node> find(const std::string& key) const;
  Node at(const std::string& key, std::string_view example) const;
  std::vector<std::pair<std::string, Node>> members() const;
  std::vector<Node> items() const;  // a lone value counts as a list of one

  std::string digest() const;
  std::string text() const;
  bool flag() const;
  double number() const;
  int count() const;  // from 1 to a million
  Expression expression() const;
  Expression formula(std::span<const std::string> names) const;  // may use only these
  const fs::path& folder() const;                                // the suite file's
  fs::path path() const;                                         // relative to the suite file
  fs::path existing_path() const;

  std::string one_of(std::string_view kind, std::span<const std::string> choices) const;
  template <NamedEnum Enum>
  Enum choice(std::string_view kind) const {
    return enum_named<Enum>(one_of(kind, enum_names<Enum>())).value_or(Enum{});
  }

 private:
  struct File;
  Node(std::shared_ptr<const File> file, const nlohmann::ordered_json& value, std::string path)
      : file_(std::move(file)), value_(&value), path_(std::move(path)) {}
  void require(bool satisfied, std::string_view wanted) const;
  Node member(const std::string& key, const nlohmann::ordered_json& value) const;

  std::shared_ptr<const File> file_;
  const nlohmann::ordered_json* value_;
  std::string path_;
};

}  // namespace gpubench
