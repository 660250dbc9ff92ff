// JSON for a <script> element, written directly: a document tree for 10,000 records would take
// longer to build than all the rest of the page.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>

namespace gpubench {

// No "<" is left, so nothing in the text can end the element.
inline std::string json_text(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '<' || static_cast<unsigned char>(c) < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      json += c;
    }
  }
  return json + '"';
}

inline std::string json_number(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::to_string(*value) : "null";
}

template <class Range, class ToJson>
std::string json_array(const Range& items, ToJson to_json) {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() > 1 ? "," : "").append(to_json(item));
  return json + ']';
}

}  // namespace gpubench
