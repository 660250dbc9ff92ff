// Reads along rows and writes down columns, so each store dirties a cache line for 4 bytes; see
// tiled.cpp. It is plain enough to be the reference too.
#include "backend/builtin.hpp"
#include "transpose/transposition.hpp"

namespace gpubench {
namespace {

Work prepare(const Case& c) {
  return [t = Transposition(c)] {
    for (int row = 0; row < t.m; ++row) {
      for (int column = 0; column < t.n; ++column) t.out_row(column)[row] = t.in_row(row)[column];
    }
  };
}

const Builtin registered("transpose/strided", prepare);

}  // namespace
}  // namespace gpubench
