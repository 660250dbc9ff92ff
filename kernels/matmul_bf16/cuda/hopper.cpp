// Launches the rungs that use TMA, after repacking any input that it cannot reach.
#include "backend/builtin.hpp"
#include "common/cuda/parts.hpp"
#include "common/cuda/ring_host.hpp"
#include "matmul/product.hpp"

namespace gpubench {
namespace {

// An input as a kernel reads it: where it lies if possible, or else from a padded copy.
class Input {
 public:
  Input(const Case& c, const char* name, int rows, int columns, int box_height)
      : repack_(c.kernel("repack")),
        given_{c.buffer<void>(name), rows, columns},
        used_(given_.suits_tma() ? given_ : PitchedMatrix::scratch(rows, columns)),
        map_(used_.map(box_height)) {}

  // Queues the copy, if one is needed.
  const TensorMap& ready_on(Stream stream) const {
    if (given_.suits_tma()) return map_;
    constexpr int threads = 256;
    constexpr int elements_per_thread = 8;
    repack_.launch({pieces(used_.rows * used_.pitch, threads * elements_per_thread), threads},
                   stream, given_.data, used_.data, static_cast<int>(used_.rows),
                   static_cast<int>(used_.columns), static_cast<int>(used_.pitch));
    return map_;
  }

 private:
  Kernel repack_;
  PitchedMatrix given_;
  PitchedMatrix used_;
  TensorMap map_;
};

// Every rung's kernel takes the two inputs, then where its results go, then the sizes.
template <class... Outputs>
auto multiply(const Case& c, const char* name, const LaunchShape& shape, Outputs... outputs) {
  const Product<void> p(c);
  return [=, kernel = c.kernel(name), a = Input(c, "a", p.m, p.k, ring::tile_height),
          b = Input(c, "b", p.k, p.n, ring::slab)](Stream stream) {
    kernel.launch(shape, stream, a.ready_on(stream), b.ready_on(stream), outputs..., p.m, p.n, p.k);
  };
}

Work multiply_into_c(const Case& c, const char* name, const LaunchShape& shape) {
  const PitchedMatrix result{c.buffer<void>("c"), c.integer("m"), c.integer("n")};
  const TensorMap map = result.suits_tma() ? result.map(ring::warp_height) : TensorMap{};
  return multiply(c, name, shape, map, result.data);
}

Work multiply_in_parts(const Case& c) {
  LaunchShape shape = block_per_tile(c, ring::specialized_threads);
  const Parts parts(c, c.integer("sm_count"), shape.grid.x, pieces(c.integer("k"), ring::slab));
  shape.grid.y = parts.count();
  return [parts, make_parts = multiply(c, "split_k", shape, parts.sums())](Stream stream) {
    make_parts(stream);
    parts.add_up(stream);
  };
}

const Builtin tma_wgmma("matmul_bf16/tma_wgmma", [](const Case& c) {
  return multiply_into_c(c, "tma_wgmma", block_per_tile(c, ring::consumer_threads));
});
const Builtin warp_specialized("matmul_bf16/warp_specialized", [](const Case& c) {
  return multiply_into_c(c, "warp_specialized", block_per_tile(c, ring::specialized_threads));
});
const Builtin persistent("matmul_bf16/persistent", [](const Case& c) {
  return multiply_into_c(c, "persistent", resident_blocks(c));
});
const Builtin split_k("matmul_bf16/split_k", multiply_in_parts);

}  // namespace
}  // namespace gpubench
