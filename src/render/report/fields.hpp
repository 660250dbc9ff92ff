// What the page says of a record, in its table and on hover.
#pragma once

#include "results/run.hpp"

namespace gpubench {

// A record, with what it takes from around it.
struct Entry {
  const Record* record = nullptr;
  const DeviceInfo* device = nullptr;
  std::string_view file;
  const Record* vendor = nullptr;  // at the same shape
};

struct Cell {
  std::string text;
  std::optional<double> number;  // to sort by
};

struct Field {
  enum class Place : bool { hover_only, table };
  const char* name;
  Place place;
  Cell (*cell_of)(const Record&, const Entry&);
};
std::span<const Field> record_fields();

}  // namespace gpubench
