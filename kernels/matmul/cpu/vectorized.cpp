// Every core, and the widest SIMD that the processor has. A patch of c stays in registers while
// a few rows of a (in L1) meet a packed strip of b (in L2), so nearly every instruction is a
// fused multiply-add. Highway compiles this file once for each instruction set.
#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <memory>

#include "backend/builtin.hpp"
#include "matmul/product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "matmul/cpu/vectorized.cpp"
#include <hwy/foreach_target.h>
// Must follow the above.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gpubench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> floats;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

// The patch fills three quarters of the registers: AVX-512 has 32 of them, AVX2 has 16.
constexpr int patch_rows = 6;
constexpr int patch_vectors = lanes == 16 ? 4 : 2;
constexpr int patch_width = patch_vectors * lanes;

// A task's share of packed b, panel_depth x task_width, takes 512 KiB of L2 under AVX-512.
constexpr int panel_depth = 256;
constexpr int task_width = 8 * patch_width;
constexpr int task_height = 16 * patch_rows;

// Some of the sum along k, with b's part packed as strips that are one patch wide.
struct Panel {
  int first;
  int depth;
  float* strips;

  float* strip(int left) const { return strips + std::ptrdiff_t{left} * depth; }
};

void pack_strip(const Product<>& p, const Panel& panel, int left) {
  const int width = std::min(patch_width, p.n - left);
  for (int i = 0; i < panel.depth; ++i) {
    float* packed = panel.strip(left) + std::ptrdiff_t{i} * patch_width;
    std::fill(std::copy_n(p.b_row(panel.first + i) + left, width, packed), packed + patch_width,
              0.0F);
  }
}

void multiply_patch(const Product<>& p, const Panel& panel, int top, int left) {
  hn::Vec<decltype(floats)> sums[patch_rows][patch_vectors];
  const float* a[patch_rows];
  for (int row = 0; row < patch_rows; ++row) {
    a[row] = p.a_row(std::min(top + row, p.m - 1)) + panel.first;  // past the edge, repeat a row
    for (auto& sum : sums[row]) sum = hn::Zero(floats);
  }
  const float* b = panel.strip(left);
  for (int i = 0; i < panel.depth; ++i, b += patch_width) {
#pragma GCC unroll 6
    for (int row = 0; row < patch_rows; ++row) {
      const auto factor = hn::Set(floats, a[row][i]);
#pragma GCC unroll 4
      for (std::ptrdiff_t v = 0; v < patch_vectors; ++v) {
        sums[row][v] = hn::MulAdd(factor, hn::Load(floats, b + v * lanes), sums[row][v]);
      }
    }
  }

  HWY_ALIGN float patch[patch_rows][patch_width];
  for (int row = 0; row < patch_rows; ++row) {
    for (std::ptrdiff_t v = 0; v < patch_vectors; ++v)
      hn::Store(sums[row][v], floats, patch[row] + v * lanes);
  }
  const int width = std::min(patch_width, p.n - left);
  for (int row = 0; row < std::min(patch_rows, p.m - top); ++row) {
    float* c = p.c_row(top + row) + left;
    for (int column = 0; column < width; ++column)
      c[column] = patch[row][column] + (panel.first > 0 ? c[column] : 0);
  }
}

void multiply_task(const Product<>& p, const Panel& panel, int top, int left) {
  for (int row = top; row < std::min(top + task_height, p.m); row += patch_rows) {
    for (int column = left; column < std::min(left + task_width, p.n); column += patch_width) {
      multiply_patch(p, panel, row, column);
    }
  }
}

Work prepare_matmul(const Case& c) {
  const Product<> p(c);
  const auto packed_floats =
      static_cast<std::size_t>(std::min(p.k, panel_depth)) * (p.n + patch_width);
  const std::shared_ptr<float[]> strips = hwy::AllocateAligned<float>(packed_floats);
  if (!strips) skip("not enough memory to pack b");
  [[maybe_unused]] const bool is_worth_threads = 1.0 * p.m * p.n * p.k > 1e6;
  return [=] {
#pragma omp parallel if (is_worth_threads)
    for (int first = 0; first < p.k; first += panel_depth) {
      const Panel panel{first, std::min(panel_depth, p.k - first), strips.get()};
#pragma omp for
      for (int left = 0; left < p.n; left += patch_width) pack_strip(p, panel, left);
#pragma omp for collapse(2) schedule(dynamic)
      for (int left = 0; left < p.n; left += task_width) {
        for (int top = 0; top < p.m; top += task_height) multiply_task(p, panel, top, left);
      }
    }
  };
}

}  // namespace
}  // namespace gpubench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gpubench {
namespace {

HWY_EXPORT(prepare_matmul);
const Builtin registered("matmul/vectorized",
                         [](const Case& c) { return HWY_DYNAMIC_DISPATCH(prepare_matmul)(c); });

}  // namespace
}  // namespace gpubench
#endif
