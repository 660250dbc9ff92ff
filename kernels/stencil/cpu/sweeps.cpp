// `naive` checks every neighbour against the edges. `tiled` checks once a row, which leaves a loop
// that the compiler turns into SIMD, and gives each core a band of ROWS rows to take through all
// the planes, so that a row is still in its cache when the next plane needs it.
#include <algorithm>
#include <vector>

#include "backend/builtin.hpp"
#include "common/sizes.hpp"
#include "stencil/heat.cuh"

namespace gpubench {
namespace {

class Grid {
 public:
  explicit Grid(const Case& c)
      : nx(size_as_int(c, "nx")),
        ny(size_as_int(c, "ny")),
        nz(size_as_int(c, "nz")),
        in_(c.buffer<const float>("in")),
        out_(c.buffer<float>("out")),
        zeros_(nx) {}

  void step_point(int x, int y, int z) const {
    const float neighbours = (at(x - 1, y, z) + at(x + 1, y, z)) +
                             (at(x, y - 1, z) + at(x, y + 1, z)) +
                             (at(x, y, z - 1) + at(x, y, z + 1));
    out_[start_of(y, z) + x] = HEAT_STEP(at(x, y, z), neighbours);
  }

  void step_row(int y, int z) const {
    const float* centre = row(y, z);
    const float* above = row(y - 1, z);
    const float* below = row(y + 1, z);
    const float* behind = row(y, z - 1);
    const float* ahead = row(y, z + 1);
    float* result = out_ + start_of(y, z);
    step_point(0, y, z);
#pragma omp simd
    for (int x = 1; x < nx - 1; ++x) {
      result[x] = HEAT_STEP(centre[x], (centre[x - 1] + centre[x + 1]) + (above[x] + below[x]) +
                                           (behind[x] + ahead[x]));
    }
    step_point(nx - 1, y, z);
  }

  int nx;
  int ny;
  int nz;

 private:
  std::int64_t start_of(int y, int z) const { return (std::int64_t{z} * ny + y) * nx; }
  const float* row(int y, int z) const {
    return y >= 0 && y < ny && z >= 0 && z < nz ? in_ + start_of(y, z) : zeros_.data();
  }
  float at(int x, int y, int z) const { return x >= 0 && x < nx ? row(y, z)[x] : 0; }

  const float* in_;
  float* out_;
  std::vector<float> zeros_;
};

Work prepare_naive(const Case& c) {
  return [grid = Grid(c)] {
    for (int z = 0; z < grid.nz; ++z) {
      for (int y = 0; y < grid.ny; ++y) {
        for (int x = 0; x < grid.nx; ++x) grid.step_point(x, y, z);
      }
    }
  };
}

Work prepare_tiled(const Case& c) {
  return [grid = Grid(c), rows = size_as_int(c, "ROWS")] {
#pragma omp parallel for collapse(2) if (grid.ny > rows)
    for (int top = 0; top < grid.ny; top += rows) {
      for (int z = 0; z < grid.nz; ++z) {
        for (int y = top; y < std::min(top + rows, grid.ny); ++y) grid.step_row(y, z);
      }
    }
  };
}

const Builtin naive("stencil/naive", prepare_naive);
const Builtin tiled("stencil/tiled", prepare_tiled);

}  // namespace
}  // namespace gpubench
