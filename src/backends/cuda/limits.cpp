#include "backends/cuda/limits.hpp"

#include <algorithm>
#include <array>

#include "model/roof_table.hpp"

namespace gpubench::cuda {
namespace {

// The columns of the table below.
constexpr std::array roof_names = {"fp64",        "fp32",        "fp16",       "tf32_tensor",
                                   "fp16_tensor", "bf16_tensor", "fp8_tensor", "int8_tensor"};

// What one SM does in one clock: dense operations, a fused multiply-add being two, with the
// tensor cores' floats summed in FP32.
struct Throughput {
  int compute_capability;
  int shared_bytes;
  std::array<int, roof_names.size()> operations;
};

// 0 where there is no such unit, or where GeForce and professional parts of one capability differ.
constexpr std::array<Throughput, 8> throughputs = {{
    {70, 128, {64, 128, 256, 0, 1024, 0, 0, 0}},
    {75, 64, {4, 128, 256, 0, 0, 0, 0, 2048}},
    {80, 128, {64, 128, 512, 1024, 2048, 2048, 0, 4096}},
    {86, 128, {4, 256, 256, 0, 0, 0, 0, 2048}},
    {89, 128, {4, 256, 256, 0, 0, 0, 0, 2048}},
    {90, 128, {128, 256, 512, 2048, 4096, 4096, 8192, 8192}},
    {100, 128, {128, 256, 0, 4096, 8192, 8192, 16384, 16384}},
    {120, 128, {4, 256, 0, 0, 0, 0, 0, 0}},
}};

}  // namespace

Limits theoretical_limits(const DeviceInfo& device, const Buses& buses) {
  Limits limits;
  for (const Roof& roof : roof_table) {
    const bool is_dram = roof.kind == Roof::Kind::dram || roof.kind == Roof::Kind::dram_pattern;
    if (is_dram && buses.dram_gbps > 0)
      limits.bandwidth_gbps[std::string(roof.name)] = buses.dram_gbps;
  }
  if (buses.link_gbps) {
    limits.bandwidth_gbps["link_in"] = limits.bandwidth_gbps["link_out"] = buses.link_gbps;
    limits.bandwidth_gbps["link_both"] = 2 * *buses.link_gbps;
  }

  // From Blackwell on, the tensor cores are fastest by tcgen05 or block-scaled instructions.
  for (const std::string roof : roof_names) {
    const bool mma_sync_is_best = device.compute_capability / 10 == 12 && roof != "fp8_tensor";
    if (device.compute_capability >= 100 && is_roof_of(Roof::Kind::tensor, roof) &&
        !mma_sync_is_best) {
      limits.lower_bounds.push_back(roof);
    }
  }

  const auto* known =
      std::ranges::find(throughputs, device.compute_capability, &Throughput::compute_capability);
  if (known == throughputs.end()) return limits;
  const double sm_gigahertz = device.sm_count * device.clock_mhz / 1e3;
  limits.bandwidth_gbps["shared"] = known->shared_bytes * sm_gigahertz;
  for (std::size_t i = 0; i < roof_names.size(); ++i) {
    if (known->operations.at(i) > 0)
      limits.compute_gflops[roof_names.at(i)] = known->operations.at(i) * sm_gigahertz;
  }
  return limits;
}

}  // namespace gpubench::cuda
