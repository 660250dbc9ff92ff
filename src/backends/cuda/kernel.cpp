#include "backends/cuda/kernel.hpp"

#include <fmt/format.h>

#include <utility>

#include "backends/cuda/cupti.hpp"

namespace gpubench::cuda {
namespace {

constexpr Extent max_block = {1024, 1024, 64};
constexpr Extent max_cluster = {16, 16, 16};
constexpr int portable_cluster_size = 8;

CUfunction find_function(const Module& module, const std::string& symbol) {
  CUfunction function = nullptr;
  check(GPUBENCH_DRIVER(cuModuleGetFunction)(&function, module.get(), symbol.c_str()));
  return function;
}

[[noreturn]] void refuse(const std::string& reason) { throw CaseError(Status::skipped, reason); }

void require_within(const char* name, const Extent& extent, const Extent& limit) {
  for (std::size_t axis = 0; axis < extent.size(); ++axis) {
    if (extent.at(axis) >= 1 && extent.at(axis) <= limit.at(axis)) continue;
    refuse(fmt::format("{}.{} is {}, and the device takes 1 to {}", name, "xyz"[axis],
                       extent.at(axis), limit.at(axis)));
  }
}

}  // namespace

Module load_module(const std::string& cubin_file) {
  CUmodule module = nullptr;
  check(GPUBENCH_DRIVER(cuModuleLoad)(&module, cubin_file.c_str()));
  return {module, [](CUmodule loaded) {
            if (!cupti_is_in_use()) GPUBENCH_DRIVER(cuModuleUnload)(loaded);
          }};
}

Function::Function(Module module, const std::string& symbol, const DeviceInfo& device)
    : module_(std::move(module)),
      function_(find_function(module_, symbol)),
      device_(&device),
      limits_{attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
              attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)} {}

int Function::attribute(CUfunction_attribute which) const {
  int value = 0;
  check(GPUBENCH_DRIVER(cuFuncGetAttribute)(&value, which, function_));
  return value;
}

// The driver would say only "invalid argument" of most of these.
void Function::admit(const Geometry& geometry) {
  if (const auto refusal = why_device_cannot_launch(geometry, *device_)) refuse(*refusal);
  require_within("block", geometry.block, max_block);
  require_within("cluster", geometry.cluster, max_cluster);
  if (const auto refusal = why_kernel_cannot_launch(geometry, limits_, *device_)) refuse(*refusal);
  if (volume(geometry.cluster) > 1 && device_->compute_capability < 90) {
    refuse("clusters need compute capability 9.0");
  }
  const auto set = GPUBENCH_DRIVER(cuFuncSetAttribute);
  if (volume(geometry.cluster) > portable_cluster_size) {
    check(set(function_, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1));
  }
  if (geometry.shared_bytes <= admitted_shared_bytes_) return;
  check(set(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
            static_cast<int>(geometry.shared_bytes)));
  admitted_shared_bytes_ = geometry.shared_bytes;
}

void Function::launch(const Geometry& geometry, void** arguments, Queue queue) {
  admit(geometry);
  const auto size = [](std::int64_t value) { return static_cast<unsigned>(value); };
  const auto& [grid, block, cluster, shared_bytes, cooperative] = geometry;
  std::array<CUlaunchAttribute, 2> attributes{};
  unsigned used = 0;
  if (volume(cluster) > 1) {
    attributes.at(used).id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
    attributes.at(used++).value.clusterDim = {size(cluster[0]), size(cluster[1]), size(cluster[2])};
  }
  if (cooperative) {
    attributes.at(used).id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
    attributes.at(used++).value.cooperative = 1;
  }
  const CUlaunchConfig config = {size(grid[0]),      size(grid[1]),
                                 size(grid[2]),      size(block[0]),
                                 size(block[1]),     size(block[2]),
                                 size(shared_bytes), static_cast<CUstream>(queue),
                                 attributes.data(),  used};
  const CUresult result = GPUBENCH_DRIVER(cuLaunchKernelEx)(&config, function_, arguments, nullptr);
  if (result == CUDA_ERROR_INVALID_VALUE) {
    refuse("the driver refuses this grid, block or cluster; the kernel may require certain sizes");
  }
  check(result);
}

void Function::set_variable(const std::string& symbol, const Array& contents) {
  CUdeviceptr address = 0;
  std::size_t bytes = 0;
  check(GPUBENCH_DRIVER(cuModuleGetGlobal)(&address, &bytes, module_.get(), symbol.c_str()));
  if (std::cmp_greater(bytes_of(contents), bytes)) {
    refuse(
        fmt::format("{} holds {} bytes, and its buffer has {}", symbol, bytes, bytes_of(contents)));
  }
  check(GPUBENCH_DRIVER(cuMemcpy)(address, reinterpret_cast<CUdeviceptr>(address_of(contents)),
                                  bytes_of(contents)));
}

LaunchFacts Function::facts(const Geometry& geometry) {
  admit(geometry);
  LaunchFacts facts;
  facts.grid = geometry.grid;
  facts.block = geometry.block;
  facts.registers = attribute(CU_FUNC_ATTRIBUTE_NUM_REGS);
  facts.local_bytes = attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
  facts.shared_bytes = limits_.static_shared_bytes + geometry.shared_bytes;
  const auto threads = static_cast<int>(volume(geometry.block));
  check(GPUBENCH_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(
      &facts.blocks_per_sm, function_, threads, geometry.shared_bytes));
  const int whole_warps = (threads + 31) / 32 * 32;
  facts.occupancy = static_cast<double>(facts.blocks_per_sm * whole_warps) / threads_per_sm();
  return facts;
}

}  // namespace gpubench::cuda
