// The formula as written, on one core.
// The inner loop walks down a column of b, and uses one float of each cache line; see tiled.cpp.
#include "backend/builtin.hpp"
#include "matmul/product.hpp"

namespace gpubench {
namespace {

Work prepare(const Case& c) {
  return [p = Product(c)] {
    for (int row = 0; row < p.m; ++row) {
      for (int column = 0; column < p.n; ++column) {
        float sum = 0;
        for (int i = 0; i < p.k; ++i) sum += p.a_row(row)[i] * p.b_row(i)[column];
        p.c_row(row)[column] = sum;
      }
    }
  };
}

const Builtin registered("matmul/naive", prepare);

}  // namespace
}  // namespace gpubench
