// The product summed in FP64, against which every variant is verified.
#include "backend/builtin.hpp"
#include "matmul/cpu/tiled.hpp"

namespace gpubench {
namespace {

Work prepare(const Case& c) {
  return [p = Product<float, double>(c)] {
    constexpr int rows = 32;
    constexpr int tile = 256;
#pragma omp parallel for schedule(dynamic)
    for (int first = 0; first < p.m; first += rows)
      multiply_in_tiles(p, first, std::min(first + rows, p.m), tile);
  };
}

const Builtin registered("matmul/reference", prepare);

}  // namespace
}  // namespace gpubench
