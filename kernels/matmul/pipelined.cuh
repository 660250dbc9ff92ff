// The body of pipelined.cu, which split_k.cu and split_fp16.cu use too.
#pragma once

#include "../common/pipeline.cuh"
#include "../common/tile_copier.cuh"
#include "warp_tile.cuh"

template <int BM, int BN, int BK>
struct PipelineStage {
  float a[BK][BM + 4];  // the padding puts a warp's 4 x 8 transposing copies in 32 banks
  float b[BK][BN];
};

// A block makes BM x BN of c, in steps of BK along k; a thread makes TM x TN of that.
// b is copied CHUNK floats at a time. a goes singly, because it is transposed on the way; a warp
// takes 4 rows by 8 columns of it, which are whole sectors of global memory.
template <int BM, int BN, int BK, int TM, int TN, int STAGES, int CHUNK>
__device__ void multiply_pipelined(Matrix<const float> a, Matrix<const float> b, Matrix<float> c,
                                   int first_step, int steps) {
  constexpr int threads = (BM / TM) * (BN / TN);
  using Stage = PipelineStage<BM, BN, BK>;
  const TileCorner corner(c.columns, BM, BN);
  TileCopier<float, threads, BM, BK, 1, 8> from_a(a, corner.row, first_step * BK);
  TileCopier<float, threads, BK, BN, CHUNK> from_b(b, first_step * BK, corner.column);
  using Patch = WarpTile<BN, TM, TN>;
  Patch patch;

  const auto copy = [&](Stage& stage) {
    from_a.copy_and_move_right([&](int y, int x) { return &stage.a[x][y]; });
    from_b.copy_and_move_down([&](int y, int x) { return &stage.b[y][x]; });
  };
  const auto load = [&](const Stage& stage, int i) { return patch.load(stage.a[i], stage.b[i]); };
  const auto multiply = [&](const Patch::Operands& operands) { patch.add_in_zigzag(operands); };
  run_pipeline<Stage, STAGES, BK>(steps, copy, load, multiply);

  using Detours = Patch::Detour[threads / 32];
  static_assert(sizeof(Detours) <= sizeof(Stage[STAGES]));
  patch.store_through(dynamic_shared<Detours>()[threadIdx.x / 32], c, corner);
}
