// Names for enumerators and struct members, from which json.hpp derives every conversion.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

// Goes last in a struct, and lists the members that are stored or sent.
#define GPUBENCH_FIELDS(...)                                    \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  auto fields() { return std::tie(__VA_ARGS__); }               \
  auto fields() const { return std::tie(__VA_ARGS__); }

namespace gpubench {

template <class T>
concept HasFields = requires { T::field_names; };

// Calls visit(name, member) for each member listed in GPUBENCH_FIELDS.
template <class T, class Visit>
void for_each_field(T& object, Visit visit) {
  std::string_view rest = T::field_names;
  const auto next_name = [&rest] {
    const std::string_view name = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), name.size() + std::string_view(", ").size()));
    return name;
  };
  std::apply([&](auto&... member) { (visit(next_name(), member), ...); }, object.fields());
}

// An enum with a names_of() beside it, which lists its enumerators in order.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { names_of(value); };

template <NamedEnum Enum>
std::string name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
std::vector<std::string> enum_names() {
  const auto names = names_of(Enum{});
  return {names.begin(), names.end()};
}

template <NamedEnum Enum>
std::optional<Enum> enum_named(std::string_view name) {
  const auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace gpubench
