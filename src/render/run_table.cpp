#include "render/run_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/roof_table.hpp"
#include "render/counters_table.hpp"
#include "render/numbers.hpp"
#include "render/text_table.hpp"
#include "results/doubts.hpp"
#include "results/group_by.hpp"
#include "results/roofline.hpp"
#include "results/twins.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::string flags_of(const Record& record) {
  std::vector<std::string> flags;
  if (record.status != Status::ok) flags.push_back(name_of(record.status));
  if (record.reference) flags.emplace_back("reference");
  if (record.race == Race::tie) flags.emplace_back("tie");
  std::ranges::move(doubts_on(record), std::back_inserter(flags));
  return join(flags);
}

// Every plain launch costs the host the same few microseconds.
bool shows_host_time(const Record& record) { return !record.launch && record.host_us; }

Row row_of(std::string shape, const Record& record, const Record* vendor) {
  const double time_us = record.time_us.value_or(0);
  const RooflinePoint& point = record.roofline;
  const auto share_of_time = [&](std::optional<double> part_us) {
    return part_us && time_us > 0 ? format_percent(*part_us / time_us) : "";
  };
  return {std::move(shape),
          record.variant,
          to_text(record.knobs),
          format_time(record.time_us),
          record.interval_us ? share_of_time((*record.interval_us)[1] - time_us) : "",
          format_ratio(record.headroom),
          shows_host_time(record) ? format_time(record.host_us) : "",
          format_number(record.gflops),
          format_number(record.gbps),
          record.time_us ? format_number(point.intensity) : "",
          point.bound.value_or(""),
          format_percent(telling_fraction(record)),
          point.bound == "launch" ? "" : share_of_time(record.ideal_us),
          format_ratio(speedup_over(vendor, record)),
          flags_of(record)};
}

// Cases that ended for the same reason share a line: "tiled (2 cases)". So do a variant's wrong
// configurations, whose reasons seldom differ but in their numbers; the run file has each.
std::string reasons_of(RecordGroup group) {
  std::erase_if(group, [](const Record* record) { return record->time_us.has_value(); });
  const auto fate = [](const Record& record) {
    std::string reason = record.reason.value_or("");
    if (record.status != Status::wrong) return name_of(record.status) + reason;
    std::erase_if(reason, [](char c) { return contains(std::string_view("0123456789.-+e"), c); });
    return record.variant + '\n' + reason;
  };
  std::string text;
  for (const RecordGroup& records : group_by(group, fate)) {
    std::vector<std::string> names;
    for (const Record* record : records) {
      if (!contains(names, record->variant)) names.push_back(record->variant);
    }
    const Record& first = *records.front();
    std::string who = records.size() == 1 ? configuration_name(first) : join(names);
    if (records.size() > 1 && first.status == Status::wrong) {
      who = fmt::format("{} (and {} more alike)", configuration_name(first), records.size() - 1);
    } else if (records.size() > names.size()) {
      who += fmt::format(" ({} cases)", records.size());
    }
    const std::string lines =
        fmt::format("{} {}: {}", name_of(first.status), who, first.reason.value_or(""));
    text += indented(lines, "    ").substr(2);
  }
  return text;
}

std::string remarks_of(const RecordGroup& group) {
  std::string text;
  for (const Record* record : best_of_each_variant(group)) {
    std::vector<std::string> remarks;
    for (const auto& [stage, time_us] : record->stages_us)
      remarks.push_back(stage + ' ' + format_time(time_us));
    if (!remarks.empty())
      text +=
          indented(fmt::format("{}, each stage alone: {}", record->variant, join(remarks)), "  ");
    if (record->notes.contains("warning"))
      text += indented(record->variant + ": " + record->notes.at("warning"), "  ");
  }
  const auto outraced = std::ranges::count(group, Race::outraced, &Record::race);
  if (outraced > 0)
    text += fmt::format("  {} verified and outraced\n", counted(outraced, "more configuration"));
  return text;
}

RecordGroup shown_of(RecordGroup group) {
  std::erase_if(group, [](const Record* record) {
    return !record->time_us || record->race == Race::outraced;
  });
  return group;
}

std::string vendor_heading(const RecordGroup& group) {
  const Record* vendor = vendor_record(group);
  return vendor != nullptr ? "vs " + vendor->variant : "";
}

std::string table_of(std::span<const RecordGroup> groups) {
  std::vector<Row> rows;
  for (const RecordGroup& group : groups) {
    const Record* vendor = vendor_record(group);
    std::string shape = groups.size() > 1 ? to_text(group.front()->shape) : "";
    for (const Record* record : shown_of(group))
      rows.push_back(row_of(std::exchange(shape, ""), *record, vendor));
  }
  return text_table({{"shape", left},
                     {"variant", left},
                     {"knobs", left},
                     {"time"},
                     {"+/-"},
                     {"headroom"},
                     {"host"},
                     {"GFLOP/s"},
                     {"GB/s"},
                     {"FLOP/B"},
                     {"bound", left},
                     {"of roof"},
                     {"of ideal"},
                     {vendor_heading(groups.front())},
                     {"", left}},
                    rows);
}

std::string footnotes_of(const RecordGroup& group) {
  return remarks_of(group) + reasons_of(group) + counters_table(shown_of(group)) +
         diagnoses(shown_of(group)) + worst_lines(shown_of(group));
}

// One kernel, or one beside its reference, is read down the sizes; a ladder, size by size.
bool share_a_table(const RecordGroup& a, const RecordGroup& b) {
  const auto is_brief = [](const RecordGroup& group) {
    return group.size() <= 2 && !shown_of(group).empty();
  };
  return a.front()->problem == b.front()->problem && a.front()->device == b.front()->device &&
         vendor_heading(a) == vendor_heading(b) && is_brief(a) && is_brief(b) &&
         footnotes_of(a) == footnotes_of(b);
}

}  // namespace

std::string describe_device(const DeviceInfo& device) {
  return printable(fmt::format("{}: {} ({}, {}{})", device.id, device.name, device.architecture,
                               counted(device.sm_count, device.is_gpu ? "SM" : "thread"),
                               device.driver.empty() ? "" : ", driver " + device.driver));
}

std::string run_tables(const Run& run) {
  const std::vector<RecordGroup> groups = group_by_workload(run.records);
  std::string text;
  for (std::span rest(groups); !rest.empty();) {
    std::size_t count = 1;
    while (count < rest.size() && share_a_table(rest[count - 1], rest[count])) ++count;
    const Record& first = *rest.front().front();
    std::string title = count > 1 ? first.problem : workload_name(first);
    if (run.devices.size() > 1) title += " on " + run.devices.at(first.device).id;
    text +=
        '\n' + printable(title) + '\n' + table_of(rest.first(count)) + footnotes_of(rest.front());
    rest = rest.subspan(count);
  }
  return text;
}

std::string run_reasons(const Run& run) {
  std::string text;
  for (const RecordGroup& group : group_by_workload(run.records)) {
    const std::string reasons = reasons_of(group);
    if (!reasons.empty()) text += printable(workload_name(*group.front())) + '\n' + reasons;
  }
  return text;
}

std::string run_summary(const Run& run) {
  std::map<Status, std::size_t> statuses;
  for (const Record& record : run.records) ++statuses[record.status];
  std::vector<std::string> parts;
  for (const auto& [status, count] : statuses)
    parts.push_back(fmt::format("{} {}", count, name_of(status)));
  std::string text = (parts.empty() ? "no cases" : join(parts)) + '\n';

  const auto unverified = std::ranges::find(run.records, Status::unverified, &Record::status);
  if (unverified != run.records.end()) {
    text += "unverified: timed, but not known to be right: " +
            printable(unverified->reason.value_or("")) + '\n';
  }
  for (const auto& [device, slowdown, cases] : find_laggards(run)) {
    text += printable(fmt::format(
        "{} ({}) lags its twins by {} over {}; see its clocks and temperature in the run\n",
        run.devices.at(device).id, run.devices.at(device).uuid, format_percent(slowdown),
        counted(cases, "case")));
  }
  for (const Doubt& doubt : all_doubts()) {
    if (std::ranges::any_of(run.records, doubt.applies_to))
      text += fmt::format("{}: {}\n", doubt.flag, doubt.advice);
  }
  return text;
}

std::string winners(const Run& run) {
  std::string text;
  for (const Record& record : run.records) {
    if (record.race != Race::winner || record.knobs.empty()) continue;
    std::vector<std::string> knobs;
    for (const auto& [name, value] : record.knobs) knobs.push_back(dump(name) + ": " + dump(value));
    text += fmt::format("  // {} {}: {}\n  \"knobs\": {{{}}}\n", workload_name(record),
                        record.variant, format_time(record.time_us), join(knobs));
  }
  return text.empty() ? "" : "\nfastest knobs:\n" + printable(text);
}

std::string roofs_table(const DeviceInfo& device) {
  std::vector<Row> rows;
  const auto add = [&](const auto& measured, const auto& limits, const char* unit) {
    for (const auto& [name, rate] : measured) {
      const std::optional<double> limit = limits.contains(name) ? limits.at(name) : std::nullopt;
      std::vector<std::string> remarks;
      if (contains(device.limits.lower_bounds, name))
        remarks.emplace_back("a lower bound: the device has a faster instruction");
      if (contains(device.roofs.disturbed, name))
        remarks.emplace_back("the device was busy or throttled; not cached");
      const bool counts_integers = find_roof(name) != nullptr && find_roof(name)->counts_integers;
      rows.push_back({name, format_number(rate), counts_integers ? "GOP/s" : unit,
                      limit ? format_number(limit) : "unknown",
                      limit ? format_percent(rate / *limit) : "", join(remarks, "; ")});
    }
  };
  add(device.roofs.bandwidth_gbps, device.limits.bandwidth_gbps, "GB/s");
  add(device.roofs.compute_gflops, device.limits.compute_gflops, "GFLOP/s");
  return text_table({{"roof", left}, {"measured"}, {"", left}, {"limit"}, {"share"}, {"", left}},
                    rows);
}

std::string attainable_table(const DeviceInfo& device) {
  std::vector<Row> rows;
  for (const int mib : {1, 4, 16, 64, 256}) {
    Row row = {fmt::format("{} MiB", mib)};
    const double bytes = mib * 0x1p20;
    for (const double written : {0.0, bytes / 3, bytes / 2, bytes}) {
      row.push_back(format_time(
          streaming_time_us({bytes - written, written}, CacheState::cold, device.roofs.streaming)));
    }
    rows.push_back(std::move(row));
  }
  return text_table({{"attainable, cold", left}, {"read"}, {"triad"}, {"copy"}, {"fill"}}, rows);
}

}  // namespace gpubench
