// Takes one TILE x TILE square of b at a time, which stays in cache while every row of a passes
// over it. The inner loop runs along rows, and the compiler vectorises it.
// Still one core, and a load and a store for each multiply-add; see vectorized.cpp.
#include "matmul/cpu/tiled.hpp"

#include "backend/builtin.hpp"

namespace gpubench {
namespace {

Work prepare(const Case& c) {
  return [p = Product(c), tile = size_as_int(c, "TILE")] { multiply_in_tiles(p, 0, p.m, tile); };
}

const Builtin registered("matmul/tiled", prepare);

}  // namespace
}  // namespace gpubench
