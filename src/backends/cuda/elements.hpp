// Fills and checks arrays on the GPU, with the kernels of src/backends/cuda/harness.cu.
#pragma once

#include "backends/cuda/kernel.hpp"

namespace gpubench::cuda {

class ElementKernels {
 public:
  ElementKernels(const Module& harness, const DeviceInfo& device, cudaStream_t stream,
                 Device& owner);

  void fill(const Array& target, const Contents& contents);
  BinadeCounts count_binades(const Array& array);
  void queue_comparison(const Array& actual, const Contents& expected, const Tolerance& tolerance);
  std::vector<Discrepancy> collect_comparisons();

 private:
  static constexpr std::size_t slot_count = 1024;
  struct Results {
    BinadeCounts binades;
    std::array<SharedDiscrepancy, slot_count> slots;
  };

  Results* on_device() const { return static_cast<Results*>(results_.get()); }
  std::int64_t blocks_for(const Array& array) const;
  void reset_slots(std::size_t count);
  void empty_slots();

  Function fill_;
  Function repeat_;
  Function count_binades_;
  Function compare_;
  Function check_;
  cudaStream_t stream_;
  std::int64_t sm_count_;
  Allocation results_;
  std::size_t slots_in_use_ = 0;
  std::vector<Discrepancy> compared_;
};

}  // namespace gpubench::cuda
