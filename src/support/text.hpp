// Small helpers for messages.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gpubench {

template <class Range, class T>
bool contains(const Range& range, const T& value) {
  return std::ranges::find(range, value) != std::ranges::end(range);
}

bool is_identifier(std::string_view text);
bool is_identifier_char(char c);
bool has_identifier(std::string_view text, std::string_view name);  // whole, not as part of one

// A separator at the end adds no empty part.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator = ", ");
std::string counted(std::size_t count, std::string_view noun);  // "1 case", "2 cases"

// `unknown variant "tilde"; did you mean "tiled"?`, and the choices on a second line.
std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> known);

// Without a byte order mark. Throws InputError for UTF-16 and UTF-32; `label` names the file.
std::string_view as_utf8(std::string_view bytes, std::string_view label);

// Without the control characters through which a file's text could steer a terminal.
std::string printable(std::string_view text);

// Quoted if need be, so that a shell takes it as one word and expands nothing.
std::string shell_word(const std::string& text);

// A 128-bit hash, in hexadecimal.
std::string digest(std::string_view bytes);

enum class Zone : bool { utc, local };
std::string current_time(const char* strftime_format, Zone zone);

}  // namespace gpubench
