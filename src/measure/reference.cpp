#include "measure/reference.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "suite/npy.hpp"

namespace gpubench {
namespace {

Expectation expectation_of(Device& device, const Array& values) {
  return {values, Magnitudes(device.count_binades(values)), std::nullopt};
}

// An array's copy in the host's memory.
class Download {
 public:
  Download(Device& device, const Array& source)
      : bytes_(bytes_of(source)), array_{bytes_.data(), 0, source.count, source.type} {
    device.copy(array_, source);
  }
  double operator[](Index i) const { return decode(array_.type, load(array_, i)); }

 private:
  std::vector<char> bytes_;
  Array array_;
};

void raise_to_the_movement(std::vector<double>& most, const Download& from, const Download& to,
                           double perturbation) {
#pragma omp parallel for
  for (Index i = 0; i < std::ssize(most); ++i) {
    const double movement = std::abs(to[i] - from[i]) / perturbation;
    if (std::isfinite(movement)) most[i] = std::max(most[i], movement);
  }
}

}  // namespace

bool Answer::has_finite_nonzero_element() const {
  return std::ranges::any_of(outputs,
                             [](const auto& output) { return output.second.magnitudes.rms() > 0; });
}

Reference::Reference(WorkerContext& context, Workspace& workspace,
                     std::optional<Executable> executable)
    : context_(&context), workspace_(&workspace), executable_(std::move(executable)) {
  for (const Buffer& buffer : workspace.buffers()) {
    if (buffer.expected_file.empty()) continue;
    // Floats stay as precise as they were saved.
    const ElementType saved = read_npy_header(buffer.expected_file, buffer.type).type;
    const Array values = workspace.upload("file out", buffer, buffer.expected_file,
                                          is_integer(buffer.type) ? buffer.type : saved);
    from_files_.emplace(buffer.name, expectation_of(context.device, values));
  }
}

bool Reference::can_draw_afresh() const {
  return executable_ && from_files_.empty() &&
         std::ranges::any_of(workspace_->buffers(), is_drawn, &Buffer::start);
}

// Not from a sequence of seeds: a kernel may keep what it has met on disk, from run to run.
Bits unforeseeable_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<Bits>(1)(entropy);
}

Draw Reference::fresh_draw(bool may_share) const {
  constexpr double cheap_seconds = 0.01;
  constexpr double share_of_the_run = 0.1;
  const bool is_affordable =
      !may_share &&
      fresh_cost_seconds_ <= cheap_seconds + share_of_the_run * seconds_since(fresh_since_);
  return is_affordable || !fresh_ || fresh_->draw.seed == 0 ? Draw{unforeseeable_seed()}
                                                            : fresh_->draw;
}

std::vector<Operand> Reference::operands_for(const std::string& purpose, Draw draw) {
  return workspace_->operands_apart(purpose, executable_->program.memory, draw, true);
}

Answer& Reference::answer_for(Draw draw) {
  const bool is_fresh = !draw.is_seeded();
  std::optional<Answer>& answer = is_fresh ? fresh_ : seeded_;
  if (answer && answer->draw == draw) return *answer;
  if (!executable_) return answer.emplace(Answer{draw, from_files_});

  std::vector<Operand> operands;
  try {
    if (is_fresh && has_room_for_both_) operands = operands_for("fresh", draw);
  } catch (const CaseError& /*out_of_memory*/) {
    has_room_for_both_ = false;
  }
  if (operands.empty()) operands = operands_for("seeded", draw);
  if (!has_room_for_both_) (is_fresh ? seeded_ : fresh_).reset();

  const auto start = Clock::now();
  answer = compute(operands, draw);
  if (is_fresh) {
    fresh_cost_seconds_ = seconds_since(start);
    fresh_since_ = Clock::now();
  }
  context_->announce({"while it was checked"});
  return *answer;
}

Answer Reference::compute(const std::vector<Operand>& operands, Draw draw) {
  PreparedVariant(*context_, *executable_, operands, true)
      .run_once_us(Poison::nan, draw.is_seeded() ? "in its first run" : "on fresh inputs");
  Answer answer{draw, from_files_};
  for (const Operand& output : operands) {
    const Buffer& buffer = output.buffer();
    if (is_written(buffer.role) && !from_files_.contains(buffer.name))
      answer.outputs.emplace(buffer.name, expectation_of(context_->device, output.on_device()));
  }
  require_nans_computed(answer);
  return answer;
}

// A NaN that comes from the poison, or from a guard zone, is gone once those are zeros.
void Reference::require_nans_computed(const Answer& answer) {
  const auto computed_nans = [&](const Buffer& buffer) {
    return is_written(buffer.role) && !from_files_.contains(buffer.name) &&
           answer.outputs.at(buffer.name).magnitudes.nans() > 0;
  };
  if (std::ranges::none_of(workspace_->buffers(), computed_nans)) return;
  const PreparedVariant again(*context_, *executable_, operands_for("spare", answer.draw), true);
  again.run_among_zeros();
  for (const Operand& output : again.operands()) {
    const Buffer& buffer = output.buffer();
    if (!computed_nans(buffer)) continue;
    const Discrepancy found = context_->device.compare(
        output.on_device(), contents_of(answer.outputs.at(buffer.name).values),
        {.test = Tolerance::Test::within, .absolute = unbounded_error});
    if (found.mismatches == 0) continue;
    throw CaseError(
        Status::wrong,
        fmt::format("{0}[{1}] was never written, or comes from memory that was not ({2} of {3} "
                    R"(elements). If part of {0} is meant to stay as it was, make it "inout")",
                    buffer.name, found.first_mismatch, found.mismatches, buffer.count));
  }
}

// For a sum, the movement is the size of its terms together, however they cancel. One movement may
// be small by chance, so this takes the most of several.
bool Reference::add_sensitivities(Answer& answer, const Executable& variant) {
  if (!workspace_->can_perturb()) return false;
  if (answer.outputs.begin()->second.sensitivities) return true;
  constexpr Bits perturbations = 8;
  const auto start = Clock::now();
  const Executable& executable = executable_ ? *executable_ : variant;
  const auto spare = [&](Draw draw) {
    return workspace_->operands_apart("spare", executable.program.memory, draw,
                                      executable_.has_value());
  };
  std::map<std::string, std::vector<double>> most;
  PreparedVariant reference(*context_, executable, spare(answer.draw), executable_.has_value());
  reference.run_once_us(Poison::nan, "in another run");
  std::map<std::string, Download> unmoved;
  for (const Operand& output : reference.operands()) {
    if (!answer.outputs.contains(output.buffer().name)) continue;
    unmoved.try_emplace(output.buffer().name, context_->device, output.array());
    most[output.buffer().name].resize(output.buffer().count);
  }
  for (Bits number = 0; number <= perturbations; ++number) {
    // The first is the second's mirror, since a sum that is clamped at zero moves only one way.
    reference.take_inputs(
        spare({answer.draw.seed, answer.draw.seed + std::max<Bits>(number, 1), number == 0}));
    reference.run_once_us(Poison::nan, "on perturbed inputs");
    for (const Operand& output : reference.operands()) {
      const std::string& name = output.buffer().name;
      if (!most.contains(name)) continue;
      raise_to_the_movement(most[name], unmoved.at(name), {context_->device, output.array()},
                            workspace_->perturbation());
    }
  }
  reference.take_inputs(spare(answer.draw));

  const bool is_fresh = !answer.draw.is_seeded();
  for (const Buffer& buffer : workspace_->buffers()) {
    if (!most.contains(buffer.name)) continue;
    answer.outputs.at(buffer.name).sensitivities =
        workspace_->upload(is_fresh ? "fresh sensitivities" : "seeded sensitivities", buffer,
                           {most[buffer.name].data(), 0, buffer.count, ElementType::f64});
  }
  if (is_fresh) fresh_cost_seconds_ += seconds_since(start);
  context_->announce({"while it was checked"});
  return true;
}

}  // namespace gpubench
