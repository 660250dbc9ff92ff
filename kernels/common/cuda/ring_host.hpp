// The host's part in a kernel that is built on tile_ring.cuh: matrices that TMA can reach, and
// the shape of the launch.
#pragma once

#include <algorithm>
#include <bit>

#include "common/cuda/scratch.hpp"
#include "common/ring_shape.cuh"
#include "common/sizes.hpp"

namespace gpubench {

// Only its bytes: GCC remarks on every argument that is aligned as a CUtensorMap is.
using TensorMap = std::array<std::byte, sizeof(CUtensorMap)>;

// A row-major matrix of 16-bit elements, with `pitch` of them from one row to the next.
struct PitchedMatrix {
  static constexpr int element_bytes = 2;

  void* data;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t pitch = columns;
  std::shared_ptr<void> owned = nullptr;

  // With rows that start on cache lines.
  static PitchedMatrix scratch(std::int64_t rows, std::int64_t columns) {
    const std::int64_t pitch = pieces(columns, ring::slab) * ring::slab;
    if (std::max(rows, pitch) > std::numeric_limits<int>::max()) skip("too large to count in ints");
    const auto memory = allocate_scratch(rows * pitch * element_bytes);
    return {memory.get(), rows, columns, pitch, memory};
  }

  bool suits_tma() const { return pitch * element_bytes % 16 == 0; }

  // For boxes that are one swizzled slab wide.
  TensorMap map(cuuint32_t box_height) const {
    const std::array size = {static_cast<cuuint64_t>(columns), static_cast<cuuint64_t>(rows)};
    const auto row_bytes = static_cast<cuuint64_t>(pitch * element_bytes);
    const std::array<cuuint32_t, 2> box = {ring::slab, box_height};
    const std::array<cuuint32_t, 2> every_element = {1, 1};
    CUtensorMap result{};
    cuda::check(GPUBENCH_DRIVER(cuTensorMapEncodeTiled)(
        &result, CU_TENSOR_MAP_DATA_TYPE_UINT16, size.size(), data, size.data(), &row_bytes,
        box.data(), every_element.data(), CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
    return std::bit_cast<TensorMap>(result);
  }
};

// A block for each tile of c, which the knob BN gives its width.
inline LaunchShape block_per_tile(const Case& c, int threads, std::int64_t cluster = 1) {
  const std::int64_t clusters =
      pieces(c.integer("m"), ring::tile_height * cluster) * pieces(c.integer("n"), c.integer("BN"));
  return {clusters * cluster, threads, ring::shared_bytes, cluster};
}

// Blocks that all run at once, in clusters of the knob CLUSTER, and no more than it takes to finish
// in the fewest rounds: any others would only compete for L2.
inline LaunchShape resident_blocks(const Case& c) {
  const std::int64_t cluster = c.integer("CLUSTER");
  LaunchShape shape = block_per_tile(c, ring::specialized_threads, cluster);
  const std::int64_t clusters = shape.grid.x / cluster;
  const std::int64_t rounds = pieces(clusters, c.integer("sm_count") / cluster);
  shape.grid.x = pieces(clusters, rounds) * cluster;
  return shape;
}

}  // namespace gpubench
