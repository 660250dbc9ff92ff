#include "results/load.hpp"

#include <fmt/format.h>

#include <set>

#include "results/importers.hpp"
#include "results/run_file.hpp"

namespace gpubench {
namespace {

fs::path without_journal_suffix(fs::path path) {
  return path.extension() == ".journal" ? path.replace_extension() : path;
}

Run parse_any(std::string_view text) {
  const bool is_ours = text.find(R"("gpubench-run")") != std::string_view::npos;
  return is_ours ? parse_run(text) : import_run(text);
}

std::set<fs::path> files_at(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {without_journal_suffix(path)};
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    const fs::path file = without_journal_suffix(entry);
    const bool is_hidden = file.filename().string().starts_with('.');
    if (file.extension() == ".json" && !is_hidden) files.insert(file);
  }
  if (error) throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  if (files.empty()) {
    throw InputError(
        fmt::format("{} holds no .json file; name the folder that the runs are in", path.string()));
  }
  return files;
}

}  // namespace

Run load_run(const fs::path& path) {
  return read_run_with(without_journal_suffix(path), parse_any);
}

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
      loaded.files.push_back(file);
      loaded.runs.push_back(load_run(file));
    }
  }
  return loaded;
}

}  // namespace gpubench
