// Holds a variant's outputs against an answer, and names the faults.
#pragma once

#include "measure/reference.hpp"

namespace gpubench {

class Verifier {
 public:
  Verifier(Device& device, Reference& reference, const PreparedVariant& subject,
           const Executable& executable)
      : device_(&device), reference_(&reference), subject_(&subject), executable_(&executable) {}

  // Of the outputs as they are now, which began as `poison` if it is given. It also settles the
  // answer and the tolerances of the checks between timed runs.
  std::optional<std::string> fault_in_outputs(Answer& answer, std::optional<Poison> poison);
  // The largest of any output that passed. Nothing, if none could be checked.
  std::optional<double> relative_error() const { return relative_error_; }

  // Their `collect` throws CaseError, or Borderline.
  Checks checks();

  // A timed run was only a little off, and the tolerance has now been refined: time it again. A
  // kernel that sums in another order each time may have passed its first run by luck.
  struct Borderline {};

 private:
  struct Queued {
    const Operand* output;
    Poison poison;
  };

  std::optional<std::string> fault_in(const Operand& output, std::optional<Poison> poison);
  std::string describe(const Operand& output, const Discrepancy& found,
                       std::optional<Poison> poison) const;
  void queue_comparisons();
  void collect();

  Device* device_;
  Reference* reference_;
  const PreparedVariant* subject_;
  const Executable* executable_;

  Answer* answer_ = nullptr;
  std::map<std::string, Tolerance> settled_;
  std::optional<double> relative_error_;
  Poison poison_ = Poison::nan;
  std::vector<Queued> queued_;
};

}  // namespace gpubench
