// Three ways for every core to add to one sum. `atomics` adds each element to it, and the cores
// fight over its cache line. `tree` folds a block in half until one element is left, and adds
// that. `vectorized` keeps its sums in SIMD registers until the end.
#include <algorithm>
#include <array>
#include <numeric>

#include "backend/builtin.hpp"

namespace gpubench {
namespace {

// Fewer elements than this are left to one core.
[[maybe_unused]] constexpr std::int64_t worth_sharing = 1 << 15;

void atomics(const float* x, float& sum, std::int64_t n) {
#pragma omp parallel for if (n > worth_sharing)
  for (std::int64_t i = 0; i < n; ++i) {
#pragma omp atomic
    sum += x[i];
  }
}

void tree(const float* x, float& sum, std::int64_t n) {
  constexpr std::int64_t block = 1024;
#pragma omp parallel for if (n > worth_sharing)
  for (std::int64_t first = 0; first < n; first += block) {
    std::array<float, block> sums{};
    std::copy_n(x + first, std::min(block, n - first), sums.begin());
    for (std::int64_t width = block / 2; width > 0; width /= 2) {
      for (std::int64_t i = 0; i < width; ++i) sums[i] += sums[i + width];
    }
#pragma omp atomic
    sum += sums[0];
  }
}

void vectorized(const float* x, float& sum, std::int64_t n) {
  constexpr std::int64_t lanes = 32;  // several registers, so that no addition waits for the last
  const std::int64_t whole = n / lanes * lanes;
#pragma omp parallel reduction(+ : sum) if (n > worth_sharing)
  {
    std::array<float, lanes> sums{};
#pragma omp for nowait
    for (std::int64_t first = 0; first < whole; first += lanes) {
      for (std::int64_t i = 0; i < lanes; ++i) sums[i] += x[first + i];
    }
    sum += std::reduce(sums.begin(), sums.end());
  }
  sum += std::reduce(x + whole, x + n);
}

template <auto Add>
Work prepare(const Case& c) {
  return [x = c.buffer<const float>("x"), sum = c.buffer<float>("sum"), n = c.integer("n")] {
    Add(x, *sum, n);
  };
}

const Builtin by_atomics("reduce/atomics", prepare<atomics>);
const Builtin by_tree("reduce/tree", prepare<tree>);
const Builtin by_vectors("reduce/vectorized", prepare<vectorized>);

}  // namespace
}  // namespace gpubench
