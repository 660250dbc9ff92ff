// Copy in, compute, copy out. `serial` does each to the whole array in turn. `overlapped` cuts the
// array into chunks and deals them to several streams, so that one chunk is computed while the
// next comes in and the last goes out.
// From pageable memory little overlaps: the driver stages each copy, and the host waits for it.
#include <algorithm>

#include "backend/builtin.hpp"
#include "common/sizes.hpp"
#include "streams/transfers.hpp"

namespace gpubench {
namespace {

class Pipeline {
 public:
  explicit Pipeline(const Case& c)
      : in_(copy_in(c)),
        out_(copy_out(c)),
        series_(c.kernel("series")),
        x_(c.buffer<const float>("x_on_device")),
        y_(c.buffer<float>("y_on_device")),
        rounds_(size_as_int(c, "rounds")) {}

  void compute(Stream stream, Chunk chunk) const {
    constexpr std::int64_t threads = 256;
    series_.launch({pieces(chunk.count, threads), threads}, stream, x_ + chunk.first,
                   y_ + chunk.first, chunk.count, rounds_);
  }

  void run(Stream stream, Chunk chunk) const {
    in_(stream, chunk);
    compute(stream, chunk);
    out_(stream, chunk);
  }

 private:
  Transfer in_;
  Transfer out_;
  Kernel series_;
  const float* x_;
  float* y_;
  int rounds_;
};

Work with_stages(const Case& c, Work work) {
  work.stages = {{"copy_in", copy_in(c)},
                 {"compute", [pipeline = Pipeline(c), n = c.integer("n")](
                                 Stream stream) { pipeline.compute(stream, {0, n}); }},
                 {"copy_out", copy_out(c)},
                 {"copy_both", copy_both_ways(c)}};
  return work;
}

Work prepare_serial(const Case& c) {
  return with_stages(c, [pipeline = Pipeline(c), n = c.integer("n")](Stream stream) {
    pipeline.run(stream, {0, n});
  });
}

Work prepare_overlapped(const Case& c) {
  const std::int64_t n = c.integer("n");
  const std::int64_t chunks = c.integer("chunks");
  constexpr std::int64_t alignment = 1024;  // copies are fastest from the start of a page
  const std::int64_t size = pieces(n, chunks * alignment) * alignment;
  return with_stages(
      c, [=, pipeline = Pipeline(c), lanes = Lanes(c, c.integer("streams"))](Stream stream) {
        lanes.within(stream, [&] {
          for (std::int64_t first = 0; first < n; first += size)
            pipeline.run(lanes[first / size], {first, std::min(size, n - first)});
        });
      });
}

const Builtin serial("streams/serial", prepare_serial);
const Builtin overlapped("streams/overlapped", prepare_overlapped);

}  // namespace
}  // namespace gpubench
