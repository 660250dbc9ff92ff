// Which source line each instruction of a cubin came from. CUPTI's own lookup gives only the
// innermost line, which for an atomic, a shuffle or half precision is one in the toolkit's headers.
#pragma once

#include "backends/cuda/cubin.hpp"

namespace gpubench::cuda {

class LineTable {
 public:
  struct Place {
    std::string file;
    int line = 0;
    auto operator<=>(const Place&) const = default;
  };

  explicit LineTable(const Cubin& cubin);

  // The line, and then those of the calls through which it was inlined. Empty if it has none.
  std::vector<Place> places_of(const std::string& function, std::uint64_t offset) const;

 private:
  struct Row {
    std::uint64_t offset = 0;
    std::size_t file = 0;
    int line = 1;
    std::size_t caller = 0;  // a row of the same function, counted from 1
  };
  class Reader;

  void read_unit(Reader& reader, const std::map<std::uint64_t, std::string>& relocations);

  std::vector<std::string> files_;
  std::map<std::string, std::vector<Row>> rows_;  // by function, in the order of their offsets
};

}  // namespace gpubench::cuda
