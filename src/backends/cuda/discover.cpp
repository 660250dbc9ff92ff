#include <fmt/format.h>

#include <bit>

#include "backend/pci.hpp"
#include "backends/cuda/api.hpp"
#include "backends/cuda/cuda.hpp"
#include "backends/cuda/limits.hpp"
#include "backends/cuda/presence.hpp"
#include "support/files.hpp"

namespace gpubench::cuda {
namespace {

int driver_version() {
  int version = 0;
  cudaDriverGetVersion(&version);
  return version;
}

// From PCIe 3.0 on, 128 of every 130 bits are data.
std::optional<double> pcie_gbps(const cudaDeviceProp& gpu) {
  const fs::path folder = fmt::format("/sys/bus/pci/devices/{:04x}:{:02x}:{:02x}.0",
                                      gpu.pciDomainID, gpu.pciBusID, gpu.pciDeviceID);
  const double gigatransfers =
      std::strtod(first_line_of(folder / "max_link_speed").c_str(), nullptr);
  const double lanes = std::strtod(first_line_of(folder / "current_link_width").c_str(), nullptr);
  // Grace and Tegra reach host memory by other paths.
  const bool uses_pcie = gpu.integrated == 0 && gpu.pageableMemoryAccessUsesHostPageTables == 0;
  if (!uses_pcie || gigatransfers < 8 || lanes < 1 || lanes > 32) return std::nullopt;
  return gigatransfers * lanes / 8 * 128 / 130;
}

DeviceInfo describe(int ordinal) {
  cudaDeviceProp gpu{};
  check(cudaGetDeviceProperties(&gpu, ordinal));
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, ordinal));
    return value;
  };
  DeviceInfo info;
  info.id = fmt::format("cuda:{}", ordinal);
  info.backend = "cuda";
  info.name = gpu.name;
  info.uuid = uuid_text(std::bit_cast<Uuid>(gpu.uuid));
  const std::string module = first_line_of("/sys/module/nvidia/version");
  info.driver = (module.empty() ? "" : module + ", ") + "CUDA " + version_text(driver_version());
  info.is_gpu = true;
  info.compute_capability = 10 * gpu.major + gpu.minor;
  // Code is compiled for this very GPU, so it may use the instructions that only it has.
  info.architecture = fmt::format("sm_{}{}", info.compute_capability, gpu.major >= 9 ? "a" : "");
  info.sm_count = gpu.multiProcessorCount;
  info.clock_mhz = attribute(cudaDevAttrClockRate) / 1e3;
  info.memory_bytes = static_cast<std::int64_t>(gpu.totalGlobalMem);
  info.max_threads_per_block = gpu.maxThreadsPerBlock;
  info.max_shared_bytes = static_cast<std::int64_t>(gpu.sharedMemPerBlockOptin);
  info.max_grid = {gpu.maxGridSize[0], gpu.maxGridSize[1], gpu.maxGridSize[2]};
  info.caches = {{"l2", gpu.l2CacheSize}};
  const double transfers_per_ns = 2 * attribute(cudaDevAttrMemoryClockRate) / 1e6;
  info.limits =
      theoretical_limits(info, {transfers_per_ns * gpu.memoryBusWidth / 8, pcie_gbps(gpu)});
  return info;
}

}  // namespace

DriverFacts driver_facts() {
  DriverFacts facts = facts_from_the_system();
  facts.driver_version = driver_version();
  facts.runtime_version = CUDART_VERSION;
  int count = 0;
  if (const cudaError_t error = cudaGetDeviceCount(&count); error != cudaSuccess)
    facts.error = cudaGetErrorString(error);
  return facts;
}

Discovery discover() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) {
    const DriverFacts facts = driver_facts();
    return {{}, why_no_gpu(facts), facts.has_gpu()};
  }
  Discovery found;
  for (int ordinal = 0; ordinal < count; ++ordinal) found.devices.push_back(describe(ordinal));
  return found;
}

}  // namespace gpubench::cuda
