#include "results/load.hpp"

#include <fmt/format.h>

#include <set>

#include "results/importers.hpp"
#include "results/run_file.hpp"

namespace gpubench {
namespace {

bool has_key(std::string_view text, std::string_view key) {
  return text.find(fmt::format("\"{}\"", key)) != std::string_view::npos;
}

bool is_suite(std::string_view text) {
  return has_key(text, "problem") && !has_key(text, "records") && !has_key(text, "benchmarks");
}

// Google Benchmark's CSV may open with some lines about the machine.
void require_json(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos || text.find_first_of("{[/", start) == start) return;
  const bool is_csv =
      std::ranges::any_of(std::string_view(",;\t"),
                          [&](char separator) {
                            return std::ranges::count(text.substr(0, text.find('\n', start)),
                                                      separator) > 0;
                          }) ||
      text.find("\nname,iterations,") != std::string_view::npos;
  throw InputError(is_csv && text.find('\0') == std::string_view::npos
                       ? "this is CSV, which holds too little to be a run; give the JSON that "
                         "gpubench run, Google Benchmark or nvbench writes"
                       : "this is not JSON; `gpubench run --out FILE` writes a run");
}

Run parse_any(std::string_view text) {
  require_json(text);
  if (has_key(text, "gpubench-run")) return parse_run(text);
  if (is_suite(text))
    throw InputError("this is a suite, not a run; `gpubench run --suite` runs it");
  return import_run(text);
}

// Suites may lie beside runs, and a run's journal is empty until its first record.
bool is_bystander(const fs::path& entry) {
  if (entry.filename().string().starts_with('.')) return true;
  if (entry.extension() == ".journal") return opening_of(entry).empty();
  return !holds_a_run(entry) && is_suite(try_read_file(entry).value_or(""));
}

std::set<fs::path> files_at(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    const fs::path file = without_journal_suffix(entry);
    if (file.extension() == ".json" && !is_bystander(entry)) files.insert(file);
  }
  if (error) throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  if (files.empty()) {
    throw InputError(
        fmt::format("{} holds no run; name the folder that the runs are in", path.string()));
  }
  return files;
}

}  // namespace

Run load_run(const fs::path& path) { return read_run_with(path, parse_any); }

std::vector<std::string> LoadedRuns::incomplete_files() const {
  std::vector<std::string> incomplete;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!runs[i].complete) incomplete.push_back(files[i]);
  }
  return incomplete;
}

LoadedRuns load_runs(std::span<const std::string> paths) {
  LoadedRuns loaded;
  for (const std::string& path : paths) {
    for (const fs::path& file : files_at(path)) {
      loaded.files.push_back(without_journal_suffix(file));
      loaded.runs.push_back(load_run(file));
    }
  }
  return loaded;
}

}  // namespace gpubench
