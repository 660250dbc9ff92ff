// The sizes of tile_ring.cuh that the host needs too, to describe matrices and to launch.
#pragma once

namespace ring {

constexpr int tile_height = 128;
constexpr int slab = 64;  // 16-bit elements in a swizzled row: a tile's depth, and a box's width
constexpr int warp_height = 16;

constexpr int consumer_threads = 256;  // two warpgroups, with 64 rows each
constexpr int consumer_warps = consumer_threads / 32;
constexpr int specialized_threads = consumer_threads + 128;  // and a third that only loads

// All that Hopper gives a block: the tiles take 192 KB, and the rest is for barriers and results.
constexpr int shared_bytes = 227 * 1024;
constexpr int bytes_for_tiles = 192 * 1024;

}  // namespace ring
