// One kernel of a loaded cubin.
#pragma once

#include "backend/device.hpp"
#include "backends/cuda/api.hpp"

namespace gpubench::cuda {

using Module = std::shared_ptr<CUmod_st>;
Module load_module(const std::string& cubin_file);

class Function : public LoadedKernel {
 public:
  Function(Module module, const std::string& symbol, const DeviceInfo& device);

  void launch(const Geometry& geometry, void** arguments, Queue queue) override;
  void set_variable(const std::string& symbol, const Array& contents) override;
  LaunchFacts facts(const Geometry& geometry) override;

  // For gpubench's own kernels.
  template <class... Arguments>
  void operator()(std::int64_t blocks, std::int64_t threads, cudaStream_t stream,
                  Arguments... arguments) {
    std::array<void*, sizeof...(Arguments)> addresses = {static_cast<void*>(&arguments)...};
    launch({{blocks, 1, 1}, {threads, 1, 1}}, addresses.data(), stream);
  }

 private:
  int attribute(CUfunction_attribute which) const;
  void admit(const Geometry& geometry);

  Module module_;
  CUfunction function_ = nullptr;
  const DeviceInfo* device_;
  KernelLimits limits_;
  std::int64_t admitted_shared_bytes_ = 0;
};

}  // namespace gpubench::cuda
