#include "results/conditions.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr std::array kinds = {"device", "back end", "processors", "cache",
                              "flush",  "load",     "timed by"};

// In the order of `kinds`. Empty where the file does not say.
std::array<std::string, kinds.size()> conditions_of(const Run& run, const Record& record) {
  const DeviceInfo& device = run.devices.at(record.device);
  const auto tool = foreign_tool_of(run);
  const auto flush = tool ? std::nullopt : flush_of(record);
  return {device.name,
          device.backend,
          device.sm_count > 0 ? counted(device.sm_count, device.is_gpu ? "SM" : "thread") : "",
          name_of(record.cache),
          flush ? name_of(*flush) : "",
          name_of(record.load),
          tool.value_or("gpubench")};
}

}  // namespace

Conditions::Conditions(std::span<const Run> runs) : seen_(kinds.size()) {
  for (const Run& run : runs) {
    std::set<std::tuple<std::size_t, CacheState, std::optional<FlushMethod>, Load>> visited;
    for (const Record& record : run.records) {
      if (!visited.emplace(record.device, record.cache, record.flush, record.load).second) continue;
      const auto conditions = conditions_of(run, record);
      for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        if (!conditions.at(kind).empty()) seen_[kind].values.insert(conditions.at(kind));
        seen_[kind].varies = seen_[kind].values.size() > 1;
      }
    }
  }
}

std::vector<std::string> Conditions::differences_from(const Conditions& other) const {
  std::vector<std::string> differences;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const auto& ours = seen_[kind].values;
    const auto& theirs = other.seen_[kind].values;
    if (ours == theirs || ours.empty() || theirs.empty()) continue;
    differences.push_back(fmt::format("{}: {} against {}", kinds.at(kind), fmt::join(ours, " and "),
                                      fmt::join(theirs, " and ")));
  }
  return differences;
}

bool Conditions::varies_in(std::string_view kind) const {
  return seen_.at(std::ranges::find(kinds, kind) - kinds.begin()).varies;
}

void Conditions::also_label_like(const Conditions& other) {
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    seen_[kind].varies = seen_[kind].varies || other.seen_[kind].varies;
  }
}

std::string Conditions::label_of(const Run& run, const Record& record) const {
  if (std::ranges::none_of(seen_, &Seen::varies)) return "";
  const auto conditions = conditions_of(run, record);
  std::vector<std::string> parts;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if (seen_[kind].varies && !conditions.at(kind).empty()) parts.push_back(conditions.at(kind));
  }
  return join(parts);
}

}  // namespace gpubench
