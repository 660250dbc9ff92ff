#include "support/text.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cctype>
#include <ctime>
#include <iomanip>
#include <numeric>
#include <sstream>
#include <utility>
#include <vector>

#include "support/error.hpp"

namespace gpubench {
namespace {

// Levenshtein distance, blind to case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char from : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const bool same = std::tolower(from) == std::tolower(static_cast<unsigned char>(b[j]));
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace

bool is_identifier_char(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, is_identifier_char);
}

bool has_identifier(std::string_view text, std::string_view name) {
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    const bool starts = at == 0 || !is_identifier_char(text[at - 1]);
    if (starts && (end == text.size() || !is_identifier_char(text[end]))) return true;
  }
  return false;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> known) {
  std::string message = fmt::format("unknown {} \"{}\"", kind, name);
  if (known.empty()) return message + "; there are none here";
  const auto distance = [&](const std::string& other) { return edit_distance(name, other); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= std::max(name.size(), nearest.size()) / 2) {
    message += fmt::format("; did you mean \"{}\"?", nearest);
  }
  return message + fmt::format("\n  {}s here: {}", kind, join(known));
}

std::string_view as_utf8(std::string_view bytes, std::string_view label) {
  // Text in either has a byte order mark, or a zero byte in its first character.
  const std::string_view opening = bytes.substr(0, 2);
  if (opening == "\xff\xfe" || opening == "\xfe\xff" || std::ranges::count(opening, '\0') == 1) {
    throw InputError(fmt::format(
        "{}: saved as UTF-16, as Windows PowerShell's > does; save it as UTF-8, or convert it with "
        "iconv -f UTF-16 -t UTF-8",
        label));
  }
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return bytes.substr(bytes.starts_with(mark) ? mark.size() : 0);
}

std::string printable(std::string_view text) {
  std::string result(text);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<unsigned char>(result[i]);
    if (std::iscntrl(byte) != 0 && byte != '\n' && byte != '\t') result[i] = ' ';
    // U+0080 to U+009F, among which is a one-character form of ESC [.
    if (byte >= 0x80 && byte <= 0x9f && i > 0 && result[i - 1] == '\xc2')
      result[i - 1] = result[i] = ' ';
  }
  return result;
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](char c) {
    return is_identifier_char(c) || contains(std::string_view("./-=,:+"), c);
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + '\'';
}

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

// Not fmt/chrono.h, which Clang 22 cannot read in fmt 10.
std::string current_time(const char* strftime_format, Zone zone) {
  const std::time_t now = std::time(nullptr);
  std::tm fields{};
  (zone == Zone::utc ? ::gmtime_r : ::localtime_r)(&now, &fields);
  return (std::ostringstream() << std::put_time(&fields, strftime_format)).str();
}

}  // namespace gpubench
