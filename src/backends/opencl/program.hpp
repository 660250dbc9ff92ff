// OpenCL C source, built by the current device's driver.
#pragma once

#include "backend/artifact.hpp"
#include "backends/opencl/api.hpp"

namespace gpubench::opencl {

class BuiltProgram {
 public:
  BuiltProgram(std::string source, std::string options);  // throws CaseError with the build log

  std::string binary() const;
  // A __local pointer counts as a number: its argument is its size in bytes.
  std::vector<Parameter> parameters_of(const std::string& kernel_name) const;

 private:
  Owned<cl_kernel> kernel(const std::string& name) const;
  Parameter by_value(const std::string& type) const;

  std::string source_;
  std::string options_;
  Owned<cl_program> program_;
};

}  // namespace gpubench::opencl
