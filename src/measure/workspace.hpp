// The memory of one workload: its buffers, and what its outputs should be. Made once, and shared
// by all the workload's cases.
#pragma once

#include <map>

#include "measure/operand.hpp"

namespace gpubench {

struct Expectation {
  Contents contents;
  double rms;
};

class Workspace {
 public:
  Workspace(Device& device, std::vector<Buffer> buffers, Guards guards = Guards::present);

  std::vector<Operand> operands(Memory memory);

  // The reference writes to arrays of its own, which then stand as the expectations.
  std::vector<Operand> reference_operands(Memory memory);
  void expect_outputs_of(std::span<const Operand> reference);

  const Expectation* expectation(const Buffer& buffer) const;  // null if there is none

 private:
  const GuardedArray& array(const char* purpose, const Buffer& buffer, ElementType type,
                            Memory memory);
  Operand operand(const char* purpose, const Buffer& buffer, ElementType type, Memory memory);
  Array upload(const char* purpose, const Buffer& buffer, const std::string& file,
               ElementType type);
  Contents initial_contents(const Buffer& buffer);

  Device* device_;
  std::vector<Buffer> buffers_;
  Guards guards_;
  std::map<std::tuple<std::string, std::string, Memory>, GuardedArray> arrays_;
  std::map<std::string, Contents> initial_;
  std::map<std::string, Expectation> expectations_;
};

}  // namespace gpubench
