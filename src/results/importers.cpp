#include "results/importers.hpp"

#include <charconv>
#include <cmath>

#include "support/json.hpp"

namespace gpubench {
namespace {

// Google Benchmark writes NaN and Infinity bare, which JSON does not allow.
std::string with_null_for_non_finite(std::string_view text) {
  constexpr std::array<std::string_view, 8> words = {"NaN", "-NaN", "Infinity", "-Infinity",
                                                     "nan", "-nan", "inf",      "-inf"};
  std::string strict;
  std::size_t copied = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      in_string = !in_string;
    } else if (text[at] == ':' && !in_string) {
      const std::size_t start = std::min(text.find_first_not_of(' ', at + 1), text.size());
      const auto* word = std::ranges::find_if(
          words, [&](std::string_view one) { return text.substr(start).starts_with(one); });
      if (word == words.end()) continue;
      strict.append(text.substr(copied, start - copied)).append("null");
      copied = start + word->size();
    }
  }
  return strict.append(text.substr(copied));
}

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace

Run import_run(std::string_view text) {
  const Json file = Json::parse(with_null_for_non_finite(text));
  if (!file.contains("benchmarks")) {
    throw InputError(
        "not a gpubench run, nor JSON from Google Benchmark or nvbench\n"
        "  `gpubench run --out FILE` writes a run");
  }
  const Json& benchmarks = file.at("benchmarks");
  const bool is_nvbench = !benchmarks.empty() && benchmarks.front().contains("states");
  Run run = is_nvbench ? import_nvbench(file) : import_google_benchmark(file);
  if (run.records.empty()) throw InputError("it holds no benchmark; check the tool's filter");
  run.complete = true;  // neither tool leaves valid JSON behind when it is killed
  return run;
}

Value value_from_text(std::string_view text) {
  if (const auto integer = whole_text_as<std::int64_t>(text)) return *integer;
  if (const auto real = whole_text_as<double>(text)) return *real;
  return std::string(text);
}

void set_imported_time(Record& record, const ImportedTime& time) {
  if (!std::isfinite(time.time_us) || time.time_us <= 0) {
    record.reason = "the file gives no time";
    return;
  }
  record.status = Status::unverified;
  record.reason = "timed by another tool";
  record.time_us = time.time_us;
  if (time.margin_us && std::isfinite(*time.margin_us)) {
    record.interval_us = {time.time_us - *time.margin_us, time.time_us + *time.margin_us};
  }
  if (time.bytes_per_second) {
    record.gbps = *time.bytes_per_second / 1e9;
    record.bytes = std::round(*time.bytes_per_second * time.time_us / 1e6);
  }
}

}  // namespace gpubench
