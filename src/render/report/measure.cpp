#include "render/report/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "model/roof_table.hpp"
#include "render/numbers.hpp"

namespace gpubench {
namespace {

struct Prefixed {
  double number;
  std::string_view prefix;
};

Prefixed prefixed(double value) {
  constexpr std::array prefixes = {"n", "µ", "m", "", "k", "M", "G", "T", "P", "E"};
  constexpr double rounds_up = 1.0005;  // 999.6 is written as 1 k
  const double thousands =
      value > 0 ? std::clamp(std::floor(std::log10(value * rounds_up) / 3), -3.0, 6.0) : 0;
  return {value / std::pow(1e3, thousands), prefixes.at(static_cast<std::size_t>(thousands + 3))};
}

}  // namespace

std::string roof_title(std::string_view roof) {
  const std::string_view name = roof.substr(0, roof.find('/'));  // "fp16_tensor/3" is a third of it
  const Roof* known = find_roof(name);
  return fmt::format("{}{}", known != nullptr ? known->title : name, roof.substr(name.size()));
}

std::string Measure::text(double amount) const {
  const auto [number, prefix] = prefixed(amount * scale);
  return fmt::format("{} {}{}", format_number(number), prefix, unit);
}

std::string Measure::roof_text(std::string_view roof, double amount) const {
  return roof_title(roof) + ": " + text(amount);
}

const Measure& measure_of(const RecordGroup& records) {
  const auto may_be_compute_bound = [](const Record* record) {
    return record->gflops > 0 && record->roofline.bound.value_or("compute") == "compute";
  };
  if (std::ranges::any_of(records, may_be_compute_bound)) return arithmetic;
  const auto moves_bytes = [](const Record* record) { return record->gbps > 0; };
  return std::ranges::any_of(records, moves_bytes) ? bandwidth : duration;
}

std::string prefixed_tick(double tick) {
  const auto [number, prefix] = prefixed(tick);
  return fmt::format("{:g}{}{}", number, prefix.empty() ? "" : " ", prefix);
}

}  // namespace gpubench
