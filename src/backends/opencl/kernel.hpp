// One kernel of a program binary.
#pragma once

#include "backend/device.hpp"
#include "backends/opencl/api.hpp"

namespace gpubench::opencl {

// One of src/backends/opencl/harness.cl, and the size of its blocks.
Artifact harness_kernel(const char* name, const DeviceInfo& info);
std::int64_t harness_threads(const DeviceInfo& info);

class Function : public LoadedKernel {
 public:
  Function(const Artifact& artifact, const DeviceInfo& device);

  void launch(const Geometry& geometry, void** arguments, Queue queue) override;
  void set_variable(const std::string& symbol, const Array& contents) override;
  LaunchFacts facts(const Geometry& geometry) override;

 private:
  template <class Answer>
  Answer attribute(cl_kernel_work_group_info which) const {
    return ask<Answer>(GPUBENCH_CL(clGetKernelWorkGroupInfo), kernel_.get(), current_device(),
                       which);
  }
  void admit(const Geometry& geometry) const;
  void set_arguments(std::span<void* const> arguments);

  const DeviceInfo* device_;
  std::vector<Parameter> parameters_;
  Owned<cl_kernel> kernel_;
  std::int64_t static_local_bytes_;
  std::vector<bool> is_local_;  // of each parameter; its argument is then a number of bytes
};

}  // namespace gpubench::opencl
