#include "suite/npy.hpp"

#include <fmt/format.h>

#include <fstream>
#include <regex>

#include "model/number_fit.hpp"
#include "support/error.hpp"

namespace gpubench {
namespace {

[[noreturn]] void refuse(const fs::path& file, std::string_view cause) {
  throw InputError(fmt::format("{} {}", file.string(), cause));
}

// The Python dictionary that follows the magic string, the version and its own length.
std::string read_dictionary(std::ifstream& stream, const fs::path& file) {
  constexpr std::string_view magic = "\x93NUMPY";
  std::string opening(magic.size() + 2, '\0');
  stream.read(opening.data(), std::ssize(opening));
  std::uint32_t length = 0;
  stream.read(reinterpret_cast<char*>(&length), opening[magic.size()] == 1 ? 2 : 4);
  constexpr std::uint32_t max_length = 10'000;  // NumPy's own limit
  if (!stream || !opening.starts_with(magic) || length > max_length) {
    refuse(file, "is not a .npy file; write it with numpy.save");
  }
  std::string dictionary(length, '\0');
  if (!stream.read(dictionary.data(), length)) refuse(file, "is cut short; save it again");
  return dictionary;
}

std::optional<ElementType> element_type(const std::string& kind, int bytes, ElementType raw) {
  if (kind == "V") return bytes == size_of(raw) ? std::optional(raw) : std::nullopt;
  if (kind == "c") return element_type("f", bytes / 2, raw);
  return enum_named<ElementType>(fmt::format("{}{}", kind == "b" ? "u" : kind, 8 * bytes));
}

// Where the element at C-order index `i` is stored.
Index stored_index(const NpyHeader& header, Index i) {
  if (!header.fortran_order) return i;
  const Index part = i % header.parts;
  i /= header.parts;
  Index stored = 0;
  for (std::size_t axis = header.shape.size(); axis-- > 0;) {
    stored = stored * header.shape[axis] + i % header.shape[axis];
    i /= header.shape[axis];
  }
  return stored * header.parts + part;
}

// A double would lose the low bits of a large integer.
Value header_value(ElementType type, Bits bits) {
  if (is_integer(type) && is_signed(type)) return sign_extended(type, bits);
  if (is_integer(type) && std::in_range<std::int64_t>(bits)) return static_cast<std::int64_t>(bits);
  return decode(type, bits);
}

}  // namespace

NpyHeader read_npy_header(const fs::path& file, ElementType buffer_type) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) refuse(file, "cannot be read: " + last_error());
  const std::string dictionary = read_dictionary(stream, file);
  NpyHeader header;
  header.data_offset = stream.tellg();
  header.fortran_order = std::regex_search(dictionary, std::regex("'fortran_order': *True"));

  std::smatch match;
  const auto type =
      std::regex_search(dictionary, match, std::regex(R"('descr': *'[<|=]([fiubcV])(\d\d?)')"))
          ? element_type(match[1], std::stoi(match[2]), buffer_type)
          : std::nullopt;
  if (!type) refuse(file, "does not hold little-endian numbers; save array.astype('<f4')");
  header.type = *type;
  header.count = header.parts = match[1] == "c" ? 2 : 1;
  if (is_integer(buffer_type) && !is_integer(header.type)) {
    refuse(file,
           fmt::format("holds floats, but the buffer is {}; change one", name_of(buffer_type)));
  }

  if (!std::regex_search(dictionary, match, std::regex(R"('shape': *\(([\d, ]*)\))"))) {
    refuse(file, "has no shape; write it with numpy.save");
  }
  const auto stored =
      (static_cast<Index>(fs::file_size(file)) - header.data_offset) / size_of(*type);
  std::istringstream extents(match[1]);
  for (std::int64_t extent = 0; extents >> extent; extents.ignore()) {
    if (extent == 0) refuse(file, "is empty");
    if (extent > stored / header.count) refuse(file, "is cut short; save it again");
    header.shape.push_back(extent);
    header.count *= extent;
  }
  if (header.count > stored) refuse(file, "is cut short; save it again");
  return header;
}

std::vector<char> read_npy(const fs::path& file, ElementType type) {
  const NpyHeader header = read_npy_header(file, type);
  std::vector<char> stored(header.count * size_of(header.type));
  std::ifstream(file, std::ios::binary)
      .seekg(header.data_offset)
      .read(stored.data(), std::ssize(stored));
  if (header.type == type && !header.fortran_order) return stored;

  std::vector<char> converted(header.count * size_of(type));
  const Array from{stored.data(), 0, header.count, header.type};
  const Array to{converted.data(), 0, header.count, type};
  for (Index i = 0; i < header.count; ++i) {
    const Bits bits = load(from, stored_index(header, i));
    const Value value = header_value(from.type, bits);
    const auto fitted = from.type == type ? bits : bits_if_it_fits(type, value);
    if (!fitted) {
      refuse(file, fmt::format("holds {} at index {}, which does not fit {}; use a wider type",
                               to_text(value), i, name_of(type)));
    }
    store(to, i, *fitted);
  }
  return converted;
}

}  // namespace gpubench
