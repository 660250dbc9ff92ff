#include "render/report/fields.hpp"

#include <fmt/format.h>

#include "render/numbers.hpp"
#include "results/doubts.hpp"
#include "results/roofline.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

template <std::string Record::* Member>
Cell name(const Record& record, const Entry& /*entry*/) {
  return {record.*Member};
}

template <Bindings Record::* Member>
Cell bindings(const Record& record, const Entry& /*entry*/) {
  return {to_text(record.*Member)};
}

Cell number(std::optional<double> value) { return {format_number(value), value}; }
Cell percent(std::optional<double> fraction) { return {format_percent(fraction), fraction}; }

Cell margin(const Record& record, const Entry& /*entry*/) {
  if (!record.interval_us || !(record.time_us > 0)) return {};
  return percent((*record.interval_us)[1] / *record.time_us - 1);
}

Cell against_vendor(const Record& record, const Entry& entry) {
  const auto speedup = speedup_over(entry.vendor, record);
  return {format_ratio(speedup), speedup};
}

Cell measured_intensity(const Record& record, const char* level) {
  if (!record.measured || !record.measured->intensity.contains(level)) return {};
  return number(record.measured->intensity.at(level));
}

Cell measured_rates(const Record& record, const Entry& /*entry*/) {
  if (!record.measured) return {};
  std::vector<std::string> parts = {format_number(record.measured->gflops) + " GFLOP/s"};
  for (const auto& [level, gbps] : record.measured->gbps)
    parts.push_back(fmt::format("{} {} GB/s", level, format_number(gbps)));
  return {join(parts)};
}

Cell relative_error(const Record& record, const Entry& /*entry*/) {
  if (!record.relative_error) return {};
  return {fmt::format("{:.2g}", *record.relative_error)};
}

Cell sampling(const Record& record, const Entry& /*entry*/) {
  if (record.samples_us.empty()) return {};
  return {counted(record.samples_us.size(), "sample") +
          (record.stopped ? ", " + name_of(*record.stopped) : "")};
}

Cell launch(const Record& record, const Entry& /*entry*/) {
  if (!record.launch) return {};
  const LaunchFacts& facts = *record.launch;
  const std::string sizes =
      fmt::format("grid {}, block {}", fmt::join(facts.grid, "×"), fmt::join(facts.block, "×"));
  if (facts.registers == 0) return {sizes};  // the driver tells no more
  return {fmt::format("{}, {}, {} shared, {} occupancy", sizes,
                      counted(facts.registers, "register"), counted(facts.shared_bytes, "byte"),
                      format_percent(facts.occupancy))};
}

Cell notes(const Record& record, const Entry& /*entry*/) {
  std::vector<std::string> parts;
  for (const auto& [stage, time_us] : record.stages_us)
    parts.push_back(fmt::format("{} alone: {}", stage, format_time(time_us)));
  for (const auto& [topic, note] : record.notes) parts.push_back(topic + ": " + note);
  return {join(parts, "; ")};
}

using R = const Record&;
using E = const Entry&;
using enum Field::Place;

constexpr auto fields = std::to_array<Field>({
    {"problem", table, name<&Record::problem>},
    {"shape", table, bindings<&Record::shape>},
    {"variant", table, name<&Record::variant>},
    {"knobs", table, bindings<&Record::knobs>},
    {"status", table,
     [](R r, E) { return Cell{name_of(r.status) + (r.reference ? ", reference" : "")}; }},
    {"time", table, [](R r, E) { return Cell{format_time(r.time_us), r.time_us}; }},
    {"±", table, margin},
    {"headroom", table, [](R r, E) { return Cell{format_ratio(r.headroom), r.headroom}; }},
    {"attainable", hover_only,
     [](R r, E) { return Cell{format_time(r.attainable_us), r.attainable_us}; }},
    {"host", hover_only, [](R r, E) { return Cell{format_time(r.host_us), r.host_us}; }},
    {"GFLOP/s", table, [](R r, E) { return number(r.gflops); }},
    {"GB/s", table, [](R r, E) { return number(r.gbps); }},
    {"FLOP/B, algorithmic", table, [](R r, E) { return number(r.roofline.intensity); }},
    {"FLOP/B, measured at DRAM", table, [](R r, E) { return measured_intensity(r, "dram"); }},
    {"FLOP/B, measured at L2", table, [](R r, E) { return measured_intensity(r, "l2"); }},
    {"FLOP/B, measured at L1", table, [](R r, E) { return measured_intensity(r, "l1"); }},
    {"measured rates", hover_only, measured_rates},
    {"bound", table, [](R r, E) { return Cell{r.roofline.bound.value_or("")}; }},
    {"of roof", table, [](R r, E) { return percent(telling_fraction(r)); }},
    {"vs vendor", table, against_vendor},
    {"diagnosis", hover_only, [](R r, E) { return Cell{r.diagnosis.value_or("")}; }},
    {"doubts", table, [](R r, E) { return Cell{join(doubts_on(r))}; }},
    {"reason", table, [](R r, E) { return Cell{r.reason.value_or("")}; }},
    {"relative error", hover_only, relative_error},
    {"inputs", hover_only, [](R r, E) { return Cell{r.inputs.value_or("")}; }},
    {"sampling", hover_only, sampling},
    {"launch", hover_only, launch},
    {"compiler", hover_only, [](R r, E) { return Cell{r.compiler.value_or("")}; }},
    {"notes", hover_only, notes},
    {"device", table, [](R, E e) { return Cell{e.device->name}; }},
    {"run", table, [](R, E e) { return Cell{std::string(e.file)}; }},
});

}  // namespace

std::span<const Field> record_fields() { return fields; }

}  // namespace gpubench
