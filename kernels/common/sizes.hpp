#pragma once

#include <gpubench/variant.hpp>
#include <limits>

namespace gpubench {

// How many pieces it takes to cover `size`.
constexpr std::int64_t pieces(std::int64_t size, std::int64_t piece) {
  return (size + piece - 1) / piece;
}

// For libraries and kernels that count in ints.
inline int size_as_int(const Case& c, const char* name) {
  const std::int64_t size = c.integer(name);
  if (size > std::numeric_limits<int>::max()) skip(std::string(name) + " does not fit an int");
  return static_cast<int>(size);
}

}  // namespace gpubench
