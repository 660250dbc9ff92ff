// The memory of one workload. Made once, and shared by all the workload's cases.
#pragma once

#include <map>

#include "measure/operand.hpp"

namespace gpubench {

// One set of values for a problem's inputs.
struct Draw {
  Bits seed = 0;               // 0 is the seeded draw, which is the same in every run
  Bits perturbation_seed = 0;  // unless 0, floating-point inputs move by Workspace::perturbation()
  bool is_mirrored = false;    // each moves the other way

  bool is_seeded() const { return *this == Draw(); }
  bool operator==(const Draw&) const = default;
};

class Workspace {
 public:
  Workspace(Device& device, std::vector<Buffer> buffers, Guards guards = Guards::present);

  std::span<const Buffer> buffers() const { return buffers_; }
  bool can_perturb() const;
  // The least fraction that moves every input, and that an output's own rounding does not hide.
  double perturbation() const;

  std::vector<Operand> operands(Memory memory, Draw draw = {});
  // With the same inputs, but outputs of their own for each `purpose`.
  std::vector<Operand> operands_apart(const std::string& purpose, Memory memory, Draw draw,
                                      bool has_reference_types);

  // On the device, with one element for each of the buffer's.
  Array upload(const std::string& purpose, const Buffer& buffer, const Array& elements);
  Array upload(const std::string& purpose, const Buffer& buffer, const std::string& npy_file,
               ElementType type);

 private:
  const GuardedArray& array(const std::string& purpose, const Buffer& buffer, ElementType type,
                            Memory memory);
  Operand operand(const std::string& purpose, const Buffer& buffer, ElementType type, Memory memory,
                  Draw draw);
  Contents contents_at_start(const Buffer& buffer, Bits draw_seed) const;

  Device* device_;
  std::vector<Buffer> buffers_;
  Guards guards_;
  std::map<std::tuple<std::string, std::string, Memory>, GuardedArray> arrays_;
  std::map<std::string, Array> files_;
};

}  // namespace gpubench
