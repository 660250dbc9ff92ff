#include "backends/cuda/elements.hpp"

#include <utility>

namespace gpubench::cuda {
namespace {

constexpr std::int64_t block_threads = 256;

}  // namespace

ElementKernels::ElementKernels(const Module& harness, const DeviceInfo& device, cudaStream_t stream,
                               Device& owner)
    : fill_(harness, "gpubench_fill", device),
      repeat_(harness, "gpubench_repeat", device),
      count_binades_(harness, "gpubench_count_binades", device),
      compare_(harness, "gpubench_compare", device),
      check_(harness, "gpubench_check", device),
      stream_(stream),
      sm_count_(device.sm_count),
      results_(owner.allocate(sizeof(Results), Memory::device)) {
  reset_slots(slot_count);
}

std::int64_t ElementKernels::blocks_for(const Array& array) const {
  constexpr std::int64_t blocks_per_sm = 8;
  return std::min(static_cast<std::int64_t>(array.count) / block_threads + 1,
                  blocks_per_sm * sm_count_);
}

void ElementKernels::fill(const Array& target, const Contents& contents) {
  if (contents.kind == Contents::Kind::repeated) {
    repeat_(blocks_for(target), block_threads, stream_, target, contents.bits);
  } else {
    fill_(blocks_for(target), block_threads, stream_, target, contents);
  }
}

BinadeCounts ElementKernels::count_binades(const Array& array) {
  BinadeCounts counts{};
  BinadeCounts* total = &on_device()->binades;
  check(cudaMemsetAsync(total, 0, sizeof counts, stream_));
  count_binades_(blocks_for(array), block_threads, stream_, array, total);
  check(cudaMemcpyAsync(&counts, total, sizeof counts, cudaMemcpyDeviceToHost, stream_));
  check(cudaStreamSynchronize(stream_));
  return counts;
}

void ElementKernels::queue_comparison(const Array& actual, const Contents& expected,
                                      const Tolerance& tolerance) {
  if (slots_in_use_ == slot_count) empty_slots();
  SharedDiscrepancy* slot = on_device()->slots.data() + slots_in_use_++;
  if (tolerance.test == Tolerance::Test::within && expected.kind == Contents::Kind::copy &&
      expected.perturbation == 0) {
    check_(blocks_for(actual), block_threads, stream_, actual, expected.source, tolerance, slot);
  } else {
    compare_(blocks_for(actual), block_threads, stream_, actual, expected, tolerance, slot);
  }
}

std::vector<Discrepancy> ElementKernels::collect_comparisons() {
  if (slots_in_use_ > 0) empty_slots();
  return std::exchange(compared_, {});
}

// A copy from pageable memory has read its source when it returns.
void ElementKernels::reset_slots(std::size_t count) {
  const std::vector<SharedDiscrepancy> defaults(count);
  check(cudaMemcpyAsync(on_device()->slots.data(), defaults.data(),
                        std::span(defaults).size_bytes(), cudaMemcpyHostToDevice, stream_));
}

void ElementKernels::empty_slots() {
  std::vector<SharedDiscrepancy> slots(std::exchange(slots_in_use_, 0));
  check(cudaMemcpyAsync(slots.data(), on_device()->slots.data(), std::span(slots).size_bytes(),
                        cudaMemcpyDeviceToHost, stream_));
  check(cudaStreamSynchronize(stream_));
  for (const SharedDiscrepancy& slot : slots) compared_.push_back(slot.total);
  reset_slots(slots.size());
}

}  // namespace gpubench::cuda
