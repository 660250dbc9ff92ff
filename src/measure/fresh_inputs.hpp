// Catches a kernel that remembers: one that replays an answer, or that is much faster on inputs
// which it has met than on fresh ones.
#pragma once

#include "measure/verifier.hpp"

namespace gpubench {

class FreshInputCheck {
 public:
  // `work` is the subject's, as it was timed and checked.
  FreshInputCheck(WorkerContext& context, Workspace& workspace, Reference& reference,
                  PreparedVariant& subject, Verifier& verifier, Memory memory, RepeatedWork work);

  // Directly after timing, which `record` has. Throws CaseError. Returns whether any answer,
  // before or now, had a finite, non-zero element.
  bool measure(const Record& record, bool is_glance, bool saw_nonzero_answer);

 private:
  enum class Outputs : bool { poisoned, holding_the_answer };

  double run_us(std::optional<Outputs> checked_from);
  double typical_us(int runs, Outputs outputs);
  double meet_us(Draw draw);
  void accustom(std::int64_t runs, Outputs outputs);
  double met_us();
  void require_no_gain_from_meeting(std::int64_t runs, Outputs outputs);
  void require_no_gain_on_the_seeded_draw();

  WorkerContext* context_;
  Workspace* workspace_;
  Reference* reference_;
  PreparedVariant* subject_;
  Verifier* verifier_;
  Memory memory_;
  RepeatedWork work_;
  bool saw_nonzero_answer_ = false;
};

}  // namespace gpubench
