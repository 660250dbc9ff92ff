// The loops of tiled.cpp, for any type of sum: the reference runs them in FP64.
#pragma once

#include <algorithm>

#include "matmul/product.hpp"

namespace gpubench {

// Makes the rows [first, last) of c.
template <class Sum>
void multiply_in_tiles(const Product<float, Sum>& p, int first, int last, int tile) {
  std::fill(p.c_row(first), p.c_row(last), Sum{0});
  for (int left = 0; left < p.n; left += tile) {
    const int right = std::min(left + tile, p.n);
    for (int depth = 0; depth < p.k; depth += tile) {
      const int end = std::min(depth + tile, p.k);
      for (int row = first; row < last; ++row) {
        Sum* __restrict sums = p.c_row(row);
        for (int i = depth; i < end; ++i) {
          const Sum factor = p.a_row(row)[i];
          for (int column = left; column < right; ++column)
            sums[column] += factor * p.b_row(i)[column];
        }
      }
    }
  }
}

}  // namespace gpubench
