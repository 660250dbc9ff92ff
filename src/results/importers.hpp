// Other tools' results as runs. docs/run-format.md says what becomes of each field.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "results/run.hpp"

namespace gpubench {

// Tells the tool from the text.
Run import_run(std::string_view text);

Run import_google_benchmark(const nlohmann::ordered_json& file);
Run import_nvbench(const nlohmann::ordered_json& file);

// What the importers share.

// These tools have one implementation for each name, unless the name says otherwise.
constexpr std::string_view only_variant = "default";

// A number, if all of the text is one.
Value value_from_text(std::string_view text);

struct ImportedTime {
  double time_us = 0;
  std::optional<double> margin_us;
  std::optional<double> bytes_per_second;
};

// A time that is not a positive number leaves the record `skipped`.
void set_imported_time(Record& record, const ImportedTime& time);

}  // namespace gpubench
