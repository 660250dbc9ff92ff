// OpenCL's buffers are handles, where suites and variants pass addresses and add offsets to them.
// So each buffer is given a range of this process's addresses, with nothing behind it, and an
// address is turned back into a buffer when it is used.
#pragma once

#include <optional>

#include "backend/device.hpp"
#include "backends/opencl/api.hpp"

namespace gpubench::opencl {

Allocation allocate_on_device(std::int64_t bytes);
Allocation allocate_pinned(std::int64_t bytes, const Owned<cl_command_queue>& queue);

struct Place {
  cl_mem buffer;
  std::size_t offset_bytes;
};
std::optional<Place> place_of(const void* address);  // nothing for the host's memory

// A buffer that begins at `address`, to pass to a kernel.
cl_mem buffer_from(const void* address);

}  // namespace gpubench::opencl
