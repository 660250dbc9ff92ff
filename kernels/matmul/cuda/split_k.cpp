// Launches split_k.cu.
#include "backend/builtin.hpp"
#include "common/cuda/parts.hpp"
#include "matmul/product.hpp"

namespace gpubench {
namespace {

Work prepare(const Case& c) {
  const Product<> p(c);
  const std::int64_t height = c.integer("BM");
  const std::int64_t width = c.integer("BN");
  const std::int64_t depth = c.integer("BK");
  const std::int64_t tiles = pieces(p.m, height) * pieces(p.n, width);
  const Parts parts(c, c.integer("sm_count") * c.integer("BLOCKS"), tiles, pieces(p.k, depth));
  const std::int64_t stage_bytes = depth * (height + 4 + width) * std::int64_t{sizeof(float)};
  const LaunchShape shape = {{tiles, parts.count()},
                             height / c.integer("TM") * (width / c.integer("TN")),
                             c.integer("STAGES") * stage_bytes};
  return [=, multiply = c.kernel("split_k")](Stream stream) {
    const bool is_whole = parts.count() == 1;
    multiply.launch(shape, stream, p.a, p.b, is_whole ? p.c : parts.sums(), p.m, p.n, p.k);
    if (!is_whole) parts.add_up(stream);
  };
}

const Builtin split_k("matmul/split_k", prepare);

}  // namespace
}  // namespace gpubench
