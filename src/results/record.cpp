#include "results/record.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gpubench {
namespace {

std::string named(const std::string& name, const Bindings& values) {
  return values.empty() ? name : name + ' ' + to_text(values);
}

}  // namespace

std::string workload_name(const Record& record) { return named(record.problem, record.shape); }
std::string configuration_name(const Record& record) { return named(record.variant, record.knobs); }

std::string case_name(const Record& record) {
  return workload_name(record) + ' ' + configuration_name(record);
}

std::string case_identity(std::string_view problem, Bindings shape, std::string_view variant,
                          Bindings knobs) {
  std::ranges::sort(shape, {}, &Binding::name);
  std::ranges::sort(knobs, {}, &Binding::name);
  return fmt::format("{}\n{}\n{}\n{}", problem, to_text(shape), variant, to_text(knobs));
}

std::string case_identity(const Record& record) {
  return case_identity(record.problem, record.shape, record.variant, record.knobs);
}

std::string variant_identity(const Record& record) {
  return case_identity(record.problem, record.shape, record.variant, {});
}

Traffic traffic_of(const Record& record) {
  return {record.bytes_read, record.bytes_written, record.bytes_in_place};
}

std::optional<FlushMethod> flush_of(const Record& record) {
  if (record.cache == CacheState::warm) return std::nullopt;
  return record.flush.value_or(FlushMethod::read);
}

bool is_timed(const Record& record) {
  return record.status < Status::skipped && record.time_us > 0;
}

std::string outcome_of(const Record& record) {
  const std::string reason = record.reason.value_or("");
  return name_of(record.status) +
         (reason.empty() ? "" : ": " + reason.substr(0, reason.find('\n')));
}

std::optional<double> speedup_over(const Record* vendor, const Record& record) {
  if (vendor == nullptr || record.status != Status::ok || !is_timed(record)) return std::nullopt;
  return vendor->time_us.value_or(0) / record.time_us.value_or(1);
}

}  // namespace gpubench
