// Empties the GPU's L2.
#pragma once

#include "backends/cuda/kernel.hpp"

namespace gpubench::cuda {

class Flush {
 public:
  Flush(const Module& harness, const DeviceInfo& device, cudaStream_t stream, Device& owner);

  // One launch. It spares the lines that a persisting window or an evict_last load has marked.
  void queue(const AccessPattern& pattern);

  // Afterwards no line is marked. Returns the number of launches.
  int queue_unmarking();

  // A variant may change how much of L2 those lines get, and how the stream and L2 fetch.
  void restore_settings();

 private:
  Function flush_;
  Function read_marked_;
  Function unmark_;
  cudaStream_t stream_;
  OwnedStream untouched_stream_ = make_stream();
  std::int64_t cache_bytes_;
  std::int64_t bytes_;
  Allocation zeros_;
  bool can_mark_;
  std::map<cudaLimit, std::size_t> first_limits_;
};

}  // namespace gpubench::cuda
