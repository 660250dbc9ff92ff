// What a workload's outputs should be: from its reference, on any draw, or from files.
#pragma once

#include "measure/magnitudes.hpp"
#include "measure/prepared_variant.hpp"
#include "measure/workspace.hpp"

namespace gpubench {

struct Expectation {
  Array values;
  Magnitudes magnitudes;
  // How far each element moves when the inputs do, for each fraction that they move by.
  std::optional<Array> sensitivities;
};

struct Answer {
  Draw draw;
  std::map<std::string, Expectation> outputs;  // of those that can be checked

  bool has_finite_nonzero_element() const;
};

Bits unforeseeable_seed();

class Reference {
 public:
  Reference(WorkerContext& context, Workspace& workspace, std::optional<Executable> executable);

  // Not if every input is fixed, or if an answer is.
  bool can_draw_afresh() const;

  // A draw that nothing can have met. But if the reference is slow, or if the case
  // `may_share`, one serves several cases.
  Draw fresh_draw(bool may_share) const;

  // Runs the reference unless the answer is at hand, and so may put the draw in the inputs. The
  // answer for a fresh draw lasts until another is asked for.
  Answer& answer_for(Draw draw);

  // With no reference, they are those of `variant`, which is nearly right or they would not be
  // asked for. Returns false if there is no input to perturb.
  bool add_sensitivities(Answer& answer, const Executable& variant);

 private:
  std::vector<Operand> operands_for(const std::string& purpose, Draw draw);
  Answer compute(const std::vector<Operand>& operands, Draw draw);
  void require_nans_computed(const Answer& answer);

  WorkerContext* context_;
  Workspace* workspace_;
  std::optional<Executable> executable_;
  std::map<std::string, Expectation> from_files_;
  std::optional<Answer> seeded_;
  std::optional<Answer> fresh_;
  bool has_room_for_both_ = true;
  Clock::time_point fresh_since_;
  double fresh_cost_seconds_ = 0;
};

}  // namespace gpubench
