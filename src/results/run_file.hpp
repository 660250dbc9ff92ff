// Runs on disk. While a run goes on, its records are lines in PATH.journal; when it ends, strict
// JSON is renamed to PATH. Readers of PATH understand both.
#pragma once

#include <unordered_map>

#include "results/run.hpp"
#include "support/files.hpp"

namespace gpubench {

bool holds_a_run(const fs::path& path);  // by its opening
fs::path without_journal_suffix(fs::path path);
Run read_run(const fs::path& path);

// For files that may be another tool's. `parse` gets the file; a journal is always gpubench's.
Run read_run_with(const fs::path& file_or_journal, Run (*parse)(std::string_view));
Run parse_run(std::string_view text);

class RunWriter {
 public:
  // Fails now if the path cannot be written, holds something else, or is in use by another run.
  // An earlier run at the path stays as it is until this one has run a case.
  explicit RunWriter(const fs::path& path);
  RunWriter(const RunWriter&) = delete;
  RunWriter& operator=(const RunWriter&) = delete;
  ~RunWriter();

  // What is at the path now, if anything.
  std::optional<Run> earlier() const;

  // With the records that it already has, if it is being resumed.
  void begin(Run run);
  // A case that is measured again replaces its earlier record.
  void add(const Record& record);
  // Its records, if it has any, are placed anew under its roofs.
  void set_device(std::size_t index, const DeviceInfo& device);
  const Run& finish(bool complete);
  // A run in which nothing ran is not worth an earlier one.
  bool spares_earlier_run() const;

 private:
  void keep_unfinished_run() const;
  void keep_finished_run_if_better() const;
  void start_journal();

  fs::path path_;
  bool is_resumed_ = false;
  bool has_started_journal_ = false;
  bool replaces_a_run_ = false;
  Descriptor journal_;
  Run run_;
  std::unordered_map<std::string, std::size_t> positions_;
};

}  // namespace gpubench
