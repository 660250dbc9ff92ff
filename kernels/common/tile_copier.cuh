// A block's asynchronous copies of one HEIGHT x WIDTH tile after another, with zeros beyond the
// matrix's edges. A thread keeps its address and its distance to the edges from tile to tile, so a
// copy costs a comparison and little else, and needs no branch.
#pragma once

#include "async_copy.cuh"
#include "matrix.cuh"

// Each copy moves CHUNK elements, which must divide the matrix's width. Threads that work side by
// side cover at most SPAN elements of a row.
template <class T, int THREADS, int HEIGHT, int WIDTH, int CHUNK, int SPAN = 128>
class TileCopier {
 public:
  __device__ TileCopier(Matrix<const T> matrix, int top, int left)
      : pitch_(matrix.columns),
        from_(&matrix(top + row(), left + column())),
        rows_left_(matrix.rows - top - row()),
        columns_left_(matrix.columns - left - column()) {}

  // `place(row, column)` says where in shared memory an element of the tile goes.
  template <class Place>
  __device__ void copy_and_move_right(Place place) {
    copy(place);
    from_ += WIDTH;
    columns_left_ -= WIDTH;
  }

  template <class Place>
  __device__ void copy_and_move_down(Place place) {
    copy(place);
    from_ += HEIGHT * static_cast<long long>(pitch_);
    rows_left_ -= HEIGHT;
  }

 private:
  static constexpr int across = (WIDTH < SPAN ? WIDTH : SPAN) / CHUNK;
  static constexpr int down = THREADS / across;
  static_assert(down * across == THREADS && HEIGHT % down == 0 && WIDTH % (across * CHUNK) == 0,
                "threads must share a tile evenly");

  __device__ static int row() { return threadIdx.x / across; }
  __device__ static int column() { return threadIdx.x % across * CHUNK; }

  template <class Place>
  __device__ void copy(Place place) const {
    // Copies of two bytes pass through registers, so only a few rows can be on their way.
    constexpr int rows_at_once = CHUNK * sizeof(T) == 2 ? 16 : HEIGHT;
#pragma unroll rows_at_once
    for (int y = 0; y < HEIGHT; y += down) {
      const T* from = from_ + y * static_cast<long long>(pitch_);
#pragma unroll
      for (int x = 0; x < WIDTH; x += across * CHUNK) {
        async::copy<CHUNK>(place(row() + y, column() + x), from + x,
                           y < rows_left_ && x < columns_left_);
      }
    }
  }

  int pitch_;
  const T* from_;
  int rows_left_;
  int columns_left_;
};
