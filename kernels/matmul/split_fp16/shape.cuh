// What split_fp16.cu's kernels and the host that launches them must agree on.
#pragma once

#include "../../common/ring_shape.cuh"

namespace split {

// Along k, 32 high halves alternate with their 32 low ones, so each stage of the ring holds both.
constexpr int depth = ring::slab / 2;

// What is known of a row of a, or a column of b, once it is scaled and split.
struct alignas(16) Line {
  float unscale;
  float peak;   // the largest magnitude
  float faint;  // how many elements are so much smaller that they may have lost bits
};

// The kernel that splits: a block takes a panel of whole lines. Tuned on an H100 at 4096 and 8192.
constexpr int panel_threads = 512;
constexpr int panel_rows = 1;
constexpr int panel_columns = 32;

// The two kernels that do without the tensor cores.
constexpr int plain_threads = 256;
constexpr int fallback_tile = 128;
constexpr int fallback_shared_bytes = 48 * 1024;
constexpr int short_sum_tile = 64;

}  // namespace split
