#include "backends/opencl/memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

namespace gpubench::opencl {
namespace {

struct Region {
  Owned<cl_mem> buffer;
  std::int64_t bytes;
  std::map<std::size_t, Owned<cl_mem>> tails;  // sub-buffers, by their offset
};

// By first address, falling: lower_bound then finds the region that an address may lie in.
using Regions = std::map<const char*, Region, std::greater<>>;

Regions& regions() {
  static Regions all;
  return all;
}

Owned<cl_mem> make_buffer(std::int64_t bytes, cl_mem_flags flags) {
  const auto largest = device_fact<std::int64_t>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (bytes > largest) {
    throw CaseError(
        Status::skipped,
        fmt::format("not enough memory: a buffer needs {} MiB, and the driver allows {} for one",
                    bytes >> 20, largest >> 20));
  }
  return create(GPUBENCH_CL(clCreateBuffer), GPUBENCH_CL(clReleaseMemObject), current_context(),
                flags, bytes, nullptr);
}

}  // namespace

Allocation allocate_on_device(std::int64_t bytes) {
  // Drivers allocate at first use, so they would grant more than there is.
  auto free_bytes = device_fact<std::int64_t>(CL_DEVICE_GLOBAL_MEM_SIZE);
  for (const auto& [start, region] : regions()) free_bytes -= region.bytes;
  if (bytes > free_bytes) throw out_of_memory(bytes, free_bytes);
  Region region{make_buffer(bytes, CL_MEM_READ_WRITE), bytes, {}};
  void* start = ::mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) check(CL_OUT_OF_HOST_MEMORY);
  regions().emplace(static_cast<char*>(start), std::move(region));
  return {start, [bytes](void* address) {
            regions().erase(static_cast<char*>(address));
            ::munmap(address, bytes);
          }};
}

// OpenCL has no word for pinning, but this is what drivers pin.
Allocation allocate_pinned(std::int64_t bytes, const Owned<cl_command_queue>& queue) {
  const Owned<cl_mem> buffer = make_buffer(bytes, CL_MEM_ALLOC_HOST_PTR);
  cl_int result = CL_SUCCESS;
  void* start = GPUBENCH_CL(clEnqueueMapBuffer)(queue.get(), buffer.get(), CL_TRUE,
                                                CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes, 0,
                                                nullptr, nullptr, &result);
  check(result);
  return {start, [buffer, queue](void* address) {
            GPUBENCH_CL(clEnqueueUnmapMemObject)(queue.get(), buffer.get(), address, 0, nullptr,
                                                 nullptr);
          }};
}

std::optional<Place> place_of(const void* address) {
  const auto* byte = static_cast<const char*>(address);
  const auto found = regions().lower_bound(byte);
  if (found == regions().end() || byte - found->first >= found->second.bytes) return std::nullopt;
  return Place{found->second.buffer.get(), static_cast<std::size_t>(byte - found->first)};
}

cl_mem buffer_from(const void* address) {
  if (address == nullptr) return nullptr;
  const std::optional<Place> place = place_of(address);
  if (!place) {
    throw CaseError(Status::skipped,
                    R"(an OpenCL kernel reaches only the device's memory; remove "memory")");
  }
  Region& region = regions().lower_bound(static_cast<const char*>(address))->second;
  Owned<cl_mem>& tail = region.tails[place->offset_bytes];
  if (!tail) {
    const cl_buffer_region range{place->offset_bytes, region.bytes - place->offset_bytes};
    tail = create(GPUBENCH_CL(clCreateSubBuffer), GPUBENCH_CL(clReleaseMemObject), place->buffer,
                  CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &range);
  }
  return tail.get();
}

}  // namespace gpubench::opencl
