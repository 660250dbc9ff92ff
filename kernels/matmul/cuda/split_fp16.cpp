// Launches the kernels of split_fp16.cu.
#include <cmath>

#include "backend/builtin.hpp"
#include "common/cuda/ring_host.hpp"
#include "matmul/product.hpp"
#include "matmul/split_fp16/shape.cuh"

namespace gpubench {
namespace {

constexpr int shortest_split_sum = 64;

// Truncation's error grows with the steps between carries, and FP32's with the root of a sum's
// length. That is less than k when c is small, because cuBLAS then cuts k into parts. The constants
// were measured on an H100, to keep the first error at about half of the second.
int steps_between_carries(const Product<>& p) {
  constexpr double elements_without_parts = 2048.0 * 4096;
  const double length = p.k * std::min(1.0, 1.0 * p.m * p.n / elements_without_parts);
  return std::max(1, static_cast<int>(std::lround(2 * std::sqrt(length) / split::depth)));
}

// For whole tiles. Lines beyond the matrix stay zero, which no check objects to.
std::shared_ptr<void> allocate_lines(std::int64_t count, std::int64_t per_tile) {
  const std::int64_t bytes = pieces(count, per_tile) * per_tile * std::int64_t{sizeof(split::Line)};
  auto lines = allocate_scratch(bytes);
  cuda::check(cudaMemset(lines.get(), 0, bytes));
  cuda::check(cudaDeviceSynchronize());
  return lines;
}

// A kernel that reads a and b as they are, with a block for each square tile of c.
auto plain_product(const Case& c, const char* name, int tile, int shared_bytes = 0) {
  const Product<> p(c);
  const LaunchShape shape = {pieces(p.m, tile) * pieces(p.n, tile), split::plain_threads,
                             shared_bytes};
  return [=, kernel = c.kernel(name)](Stream stream) {
    kernel.launch(shape, stream, p.a, p.b, p.c, p.m, p.n, p.k);
  };
}

Work prepare(const Case& c) {
  const Product<> p(c);
  if (p.k < shortest_split_sum) return plain_product(c, "short_sums", split::short_sum_tile);

  const std::int64_t both_halves = pieces(p.k, split::depth) * ring::slab;
  const auto a = PitchedMatrix::scratch(p.m, both_halves);
  const auto b = PitchedMatrix::scratch(both_halves, p.n);
  const auto rows = allocate_lines(p.m, ring::tile_height * c.integer("CLUSTER"));
  const auto columns = allocate_lines(p.n, c.integer("BN"));
  const std::int64_t panels = pieces(p.m, split::panel_rows) + pieces(p.n, split::panel_columns);
  const LaunchShape shape = resident_blocks(c);
  const int period = steps_between_carries(p);
  const TensorMap a_map = a.map(ring::tile_height);
  const TensorMap b_map = b.map(ring::slab);
  const Kernel operands = c.kernel("split_operands");
  const Kernel product = c.kernel("split_product");
  const auto fallback =
      plain_product(c, "split_fallback", split::fallback_tile, split::fallback_shared_bytes);

  return [=](Stream stream) {
    operands.launch({panels, split::panel_threads}, stream, p.a, p.b, a.data, b.data, rows.get(),
                    columns.get(), p.m, p.n, p.k);
    product.launch(shape, stream, a_map, b_map, rows.get(), columns.get(), p.c, p.m, p.n, p.k,
                   period);
    fallback(stream);
  };
}

const Builtin split_fp16("matmul/split_fp16", prepare);

}  // namespace
}  // namespace gpubench
