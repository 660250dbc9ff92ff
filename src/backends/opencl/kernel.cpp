#include "backends/opencl/kernel.hpp"

#include <fmt/format.h>

#include <bit>

#include "backend/cache.hpp"
#include "backends/opencl/commands.hpp"
#include "backends/opencl/memory.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"

namespace gpubench::opencl {
namespace {

using Sizes = std::array<std::size_t, 3>;

[[noreturn]] void refuse(const std::string& reason) { throw CaseError(Status::skipped, reason); }

Owned<cl_kernel> load_kernel(const Artifact& artifact) {
  const std::string binary = read_file(artifact.file);
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  cl_device_id device = current_device();
  const Owned<cl_program> program =
      create(GPUBENCH_CL(clCreateProgramWithBinary), GPUBENCH_CL(clReleaseProgram),
             current_context(), 1, &device, &size, &bytes, nullptr);
  check(GPUBENCH_CL(clBuildProgram)(program.get(), 1, &device, "", nullptr, nullptr));
  return create(GPUBENCH_CL(clCreateKernel), GPUBENCH_CL(clReleaseKernel), program.get(),
                artifact.symbol.c_str());
}

}  // namespace

Artifact harness_kernel(const char* name, const DeviceInfo& info) {
  Build build;
  build.backend = info.backend;
  build.source = builtin_root() / "src/backends/opencl/harness.cl";
  build.kernel = name;
  return CompileCache(info).get(build);
}

std::int64_t harness_threads(const DeviceInfo& info) {
  return std::min<std::int64_t>(256, info.max_threads_per_block);
}

Function::Function(const Artifact& artifact, const DeviceInfo& device)
    : device_(&device),
      parameters_(artifact.parameters),
      kernel_(load_kernel(artifact)),
      static_local_bytes_(attribute<std::int64_t>(CL_KERNEL_LOCAL_MEM_SIZE)) {
  // A binary does not describe its parameters, but only a __local one takes a size without a value.
  for (const Parameter& parameter : parameters_) {
    is_local_.push_back(
        parameter.kind == Parameter::Kind::number && parameter.type == ElementType::u32 &&
        GPUBENCH_CL(clSetKernelArg)(kernel_.get(), is_local_.size(), 1, nullptr) == CL_SUCCESS);
  }
}

void Function::admit(const Geometry& geometry) const {
  if (const auto refusal = why_device_cannot_launch(geometry, *device_)) refuse(*refusal);
  if (geometry.cooperative || geometry.cluster != Extent{1, 1, 1})
    refuse("clusters and cooperative launches need CUDA");
  if (geometry.shared_bytes > 0)
    refuse(R"("shared" is for CUDA; in "args", give each __local parameter its size in bytes)");
  if (std::ranges::min(geometry.block) < 1) refuse("the block is empty");
}

void Function::set_arguments(std::span<void* const> arguments) {
  std::int64_t local_bytes = static_local_bytes_;
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    const auto set = [&](std::size_t bytes, const void* value) {
      check(GPUBENCH_CL(clSetKernelArg)(kernel_.get(), i, bytes, value));
    };
    if (is_local_[i]) {
      const cl_uint bytes = std::max(1U, *static_cast<const cl_uint*>(arguments[i]));
      local_bytes += bytes;
      if (local_bytes <= device_->max_shared_bytes) set(bytes, nullptr);
    } else if (parameters_[i].kind == Parameter::Kind::pointer) {
      cl_mem buffer = buffer_from(*static_cast<void* const*>(arguments[i]));
      set(sizeof(cl_mem), static_cast<const void*>(&buffer));
    } else {
      set(parameters_[i].bytes, arguments[i]);
    }
  }
  if (local_bytes <= device_->max_shared_bytes) return;
  refuse(fmt::format("{} bytes of local memory, and the device has {} for a block", local_bytes,
                     device_->max_shared_bytes));
}

void Function::launch(const Geometry& geometry, void** arguments, Queue queue) {
  admit(geometry);
  set_arguments({arguments, parameters_.size()});
  const auto block = std::bit_cast<Sizes>(geometry.block);
  Sizes threads = block;
  for (std::size_t axis = 0; axis < threads.size(); ++axis) threads[axis] *= geometry.grid[axis];
  const cl_int result = enqueue([&](cl_event* event) {
    return GPUBENCH_CL(clEnqueueNDRangeKernel)(static_cast<cl_command_queue>(queue), kernel_.get(),
                                               threads.size(), nullptr, threads.data(),
                                               block.data(), 0, nullptr, event);
  });
  if (result == CL_SUCCESS) return;

  // Only now, since NVIDIA's driver launches blocks well past the size that it states.
  const auto most = attribute<std::size_t>(CL_KERNEL_WORK_GROUP_SIZE);
  const auto required = attribute<Sizes>(CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  const std::string asked = fmt::format("a block of {} threads", fmt::join(block, " x "));
  if (required != Sizes{} && required != block)
    refuse(fmt::format("{}, but the kernel requires {}", asked, fmt::join(required, " x ")));
  if (block[0] * block[1] * block[2] > most)
    refuse(fmt::format("{}, but the driver allows this kernel {}", asked, most));
  if (result == CL_INVALID_WORK_ITEM_SIZE || result == CL_INVALID_GLOBAL_WORK_SIZE)
    refuse("the grid or the block is longer along one axis than the device takes");
  check(result);
}

void Function::set_variable(const std::string& symbol, const Array& /*contents*/) {
  refuse(fmt::format("OpenCL cannot set {}; make it a __constant parameter", symbol));
}

// OpenCL tells neither registers nor occupancy.
LaunchFacts Function::facts(const Geometry& geometry) {
  admit(geometry);
  LaunchFacts facts;
  facts.grid = geometry.grid;
  facts.block = geometry.block;
  facts.local_bytes = static_cast<int>(attribute<cl_ulong>(CL_KERNEL_PRIVATE_MEM_SIZE));
  facts.shared_bytes = static_local_bytes_;
  return facts;
}

}  // namespace gpubench::opencl
