// The loop along k of a kernel that is fed by asynchronous copies.
//
// Two things run ahead of the arithmetic. Copies run STAGES - 1 steps ahead, from global to shared
// memory. Loads run one slice of a step ahead, from shared memory to registers, even across the
// step's one barrier, so a warp comes out of that with work in hand.
#pragma once

#include "async_copy.cuh"

// `copy(stage)` starts the copies of the next step, and must bear being called past the last.
// `load(stage, slice)` returns a slice's operands, and `multiply(operands)` uses them.
template <class Stage, int STAGES, int SLICES, class Copy, class Load, class Multiply>
__device__ void run_pipeline(int steps, Copy copy, Load load, Multiply multiply) {
  static_assert(STAGES >= 2 && SLICES >= 2);
  auto& stages = dynamic_shared<Stage[STAGES]>();
  const auto start_copy = [&](int slot) {
    copy(stages[slot]);
    async::commit();
  };

#pragma unroll 1
  for (int slot = 0; slot < STAGES - 1; ++slot) start_copy(slot);
  async::wait_for_block<STAGES - 2>();
  auto operands = load(stages[0], 0);
#pragma unroll 1
  for (int step = 0, slot = 0, spare = STAGES - 1; step < steps; ++step) {
#pragma unroll
    for (int slice = 1; slice <= SLICES; ++slice) {
      // Halfway, where the warps are furthest from the barrier that lines them up.
      if (slice == SLICES / 2) start_copy(spare);
      if (slice == SLICES) {
        async::wait_for_block<STAGES - 2>();
        spare = slot;
        slot = slot + 1 == STAGES ? 0 : slot + 1;
      }
      const auto next = load(stages[slot], slice % SLICES);
      multiply(operands);
      operands = next;
    }
  }
  async::wait_for_block<0>();  // shared memory is now free for other uses
}
