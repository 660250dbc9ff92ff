#include "results/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/counter_findings.hpp"
#include "results/roofline.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr double worth_naming = 0.15;  // of the time, for any cause but the first

// Why there is little to win, if that is so.
std::optional<Bottleneck> limit_reached(const Record& record) {
  const RooflinePoint& point = record.roofline;
  if (point.bound == "launch") {
    return Bottleneck{
        Cause::launch,
        fmt::format("launch-bound: {:.1f} us of work, and a launch costs {:.1f}; fuse or batch it",
                    record.time_us.value_or(0), record.launch_floor_us.value_or(0))};
  }
  if (!point.fraction || point.above_roof) return {};
  const std::string share =
      fmt::format("{} of {}", whole_percent(*point.fraction),
                  point.bound == "compute" ? point.compute_roof : point.bound.value_or(""));
  if (*point.fraction >= near_the_limit) return Bottleneck{Cause::roof, "at the roof: " + share};
  if (!record.headroom || has_headroom(record)) return {};
  return Bottleneck{Cause::roof, "close to a plain streaming kernel of this size, at " + share};
}

Bottleneck on_pipeline(double ideal_share) {
  const std::string share = whole_percent(ideal_share) + " of the ideal pipeline";
  if (ideal_share >= near_the_limit)
    return {Cause::slowest_stage, "held by its slowest stage: " + share};
  return {Cause::poor_overlap, "the stages overlap poorly: " + share};
}

std::optional<Bottleneck> too_few_blocks(const Record& record, const DeviceInfo& device) {
  if (!record.launch) return {};
  const auto& grid = record.launch->grid;
  const std::int64_t blocks = grid[0] * grid[1] * grid[2];
  if (4 * blocks > 3 * std::int64_t{device.sm_count}) return {};
  return Bottleneck{
      Cause::too_few_blocks,
      fmt::format("too few blocks to fill the device: {} for {} SMs; use smaller tiles or blocks",
                  blocks, device.sm_count),
      1 - static_cast<double>(blocks) / device.sm_count};
}

// One for each cause, with its worst line.
std::vector<Bottleneck> findings_in_lines(const Record& record) {
  std::vector<Bottleneck> findings;
  for (const SourceLine& line : record.lines) {
    if (!line.cause) continue;
    const auto known = std::ranges::find(findings, *line.cause, &Bottleneck::cause);
    if (known != findings.end()) {
      known->time_share += line.waste_share;
    } else {
      findings.push_back(
          {*line.cause, fmt::format("{} ({})", line.finding, place_of(line)), line.waste_share});
    }
  }
  return findings;
}

// Without counters, only the compiler can tell of spills, and nothing of what they cost.
std::vector<Bottleneck> findings_in_whole(const Record& record, const DeviceInfo& device) {
  if (!record.counters && record.launch && record.launch->spill_bytes > 0)
    return {{Cause::spills, spills_text(*record.launch), worth_naming}};
  std::vector<Bottleneck> findings = faults_in_counters(record, device);
  if (auto symptom = symptom_in_counters(record, device)) {
    symptom->time_share =
        1 - (record.headroom ? 1 / *record.headroom : record.roofline.fraction.value_or(0));
    for (const Bottleneck& fault : findings) symptom->time_share -= fault.time_share;
    findings.push_back(*symptom);
  }
  return findings;
}

// The one with the most time behind it comes first.
std::vector<Bottleneck> findings_on(const Record& record, const DeviceInfo& device) {
  if (const auto limit = limit_reached(record)) return {*limit};
  if (record.ideal_us) return {on_pipeline(*record.ideal_us / record.time_us.value_or(0))};
  std::vector<Bottleneck> findings =
      record.lines.empty() ? findings_in_whole(record, device) : findings_in_lines(record);
  if (const auto idle = too_few_blocks(record, device)) {
    // The others were seen on the SMs that had work.
    for (Bottleneck& finding : findings) finding.time_share *= 1 - idle->time_share;
    findings.push_back(*idle);
  }
  std::ranges::sort(findings, {},
                    [](const Bottleneck& one) { return std::pair(-one.time_share, one.cause); });
  if (findings.size() > 1) findings.resize(findings[1].time_share >= worth_naming ? 2 : 1);
  return findings;
}

}  // namespace

void diagnose(Record& record, const DeviceInfo& device) {
  record.cause.reset();
  record.diagnosis.reset();
  if (!record.time_us || record.profiled) return;
  const std::vector<Bottleneck> findings = findings_on(record, device);
  if (!findings.empty()) record.cause = findings.front().cause;
  std::vector<std::string> causes;
  for (const Bottleneck& finding : findings) causes.push_back(finding.text);
  std::string text = join(causes, "; then ");
  if (record.headroom)
    text = fmt::format("headroom {:.2f}x{}{}", *record.headroom, text.empty() ? "" : ": ", text);
  if (const auto contradiction = contradicted_formula(record))
    text += (text.empty() ? "" : "; but ") + *contradiction;
  if (!text.empty()) record.diagnosis = text;
}

}  // namespace gpubench
