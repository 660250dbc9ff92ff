#include "results/run_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <thread>
#include <unordered_set>

#include "results/roofline.hpp"
#include "support/json_list.hpp"
#include "support/streams.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr std::string_view how_to_go_on =
    "the finished records are kept; make room, then add --resume";

constexpr std::string_view format_name = "gpubench-run";
constexpr int format_version = 1;
constexpr std::uintmax_t max_file_gib = 4;
constexpr int max_depth = 64;

fs::path journal_of(const fs::path& path) { return path.string() + ".journal"; }

// The file was put there after the journal's last line, as when a good copy is brought back.
bool is_stale(const fs::path& journal, const fs::path& file) {
  return last_change_of(file) > last_change_of(journal);
}

// Never the name of an earlier copy.
fs::path name_for_copy(const fs::path& path, std::string_view suffix) {
  for (int number = 1;; ++number) {
    const fs::path name = fmt::format("{}.{}{}", path.string(), suffix,
                                      number == 1 ? "" : fmt::format("-{}", number));
    if (!fs::exists(name) && !fs::exists(journal_of(name))) return name;
  }
}

void add_or_replace(Run& run, std::unordered_map<std::string, std::size_t>& positions,
                    Record record) {
  const auto [position, is_new] = positions.try_emplace(
      case_identity(record) + '\n' + std::to_string(record.device), run.records.size());
  if (is_new) run.records.emplace_back();
  run.records[position->second] = std::move(record);
}

Json header_of(const Run& run) {
  Json header = {{"format", format_name}, {"version", format_version}};
  header.update(Json(Run{run.complete, run.environment, run.settings, run.devices, {}}));
  header.erase("records");
  return header;
}

// One record a line: small files, and diffs that a person can read.
std::string text_of(const Run& run) {
  JsonWithList text(header_of(run), "records");
  for (const Record& record : run.records) text.add(record);
  return std::move(text).finish();
}

void require_known_version(double version) {
  if (version <= format_version) return;
  throw InputError(
      fmt::format("format version {} is newer than {}; upgrade gpubench", version, format_version));
}

// A last line without its newline was cut off by a kill or a full disk, and is left out.
Run run_from_journal(std::string_view text) {
  std::optional<Run> run;
  std::unordered_map<std::string, std::size_t> positions;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end + 1);
    if (run) {
      add_or_replace(*run, positions, Json::parse(line).get<Record>());
    } else {
      run = parse_run(line);
    }
  }
  return run.value_or(Run{});
}

// Copying and printing JSON recurse, and would overflow the stack.
void require_shallow(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    in_string ^= c == '"';
    if (!in_string) depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
    if (depth > max_depth)
      throw InputError(fmt::format("nested more than {} deep; is it a run?", max_depth));
  }
}

Descriptor open_journal(const fs::path& path) {
  return Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
}

}  // namespace

// Each record is converted as soon as it is parsed: a tree of the whole file is several times its
// size.
Run parse_run(std::string_view text) {
  using Event = Json::parse_event_t;
  std::string member;
  std::vector<Record> records;
  const Json header = Json::parse(text, [&](int depth, Event event, const Json& parsed) {
    if (depth == 1 && event == Event::key) member = parsed;
    if (depth == 1 && event == Event::value && member == "version" && parsed.is_number()) {
      require_known_version(parsed);
    }
    if (depth != 2 || event != Event::object_end || member != "records") return true;
    try {
      records.push_back(parsed.get<Record>());
    } catch (const Json::exception& error) {
      throw InputError(fmt::format("records[{}] is damaged; mend or remove it\n  {}",
                                   records.size(), error.what()));
    }
    return false;
  });
  if (!header.is_object() || header.value("format", "") != format_name) {
    throw InputError("not a gpubench run; `gpubench run --out FILE` writes one");
  }
  require_known_version(header.at("version"));
  Run run = header.get<Run>();
  run.records = std::move(records);
  return run;
}

bool holds_a_run(const fs::path& path) {
  return opening_of(path).find(format_name) != std::string::npos;
}

fs::path without_journal_suffix(fs::path path) {
  return path.extension() == ".journal" ? path.replace_extension() : path;
}

Run read_run(const fs::path& path) { return read_run_with(path, parse_run); }

Run read_run_with(const fs::path& file_or_journal, Run (*parse)(std::string_view)) {
  const fs::path path = without_journal_suffix(file_or_journal);
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored) && fs::file_size(path) > max_file_gib << 30) {
    throw InputError(fmt::format("{}: larger than {} GiB, the limit for a run; is it one?",
                                 path.string(), max_file_gib));
  }
  const fs::path journal = journal_of(fs::weakly_canonical(path, ignored));
  std::string bytes = try_read_file(journal).value_or("");
  bool in_journal = bytes.find('\n') != std::string::npos;
  if (in_journal && path == file_or_journal && is_stale(journal, path)) {
    print_note(fmt::format(
        "note: {0} is newer than the unfinished run in {0}.journal, and is read instead",
        path.string()));
    in_journal = false;
  }
  if (!in_journal) bytes = read_file(path);
  const std::string_view text = as_utf8(bytes, path.string());
  try {
    require_shallow(text);
    Run run = in_journal ? run_from_journal(text) : parse(text);
    for (const Record& record : run.records) {
      if (record.device < run.devices.size()) continue;
      throw InputError(fmt::format("{} names a device that is not listed", case_name(record)));
    }
    return run;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: damaged or cut short; copy or make it again\n  {}",
                                 path.string(), error.what()));
  }
}

RunWriter::RunWriter(const fs::path& path) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(
        fmt::format("cannot write {}: {}\n  give --out another file", path.string(), cause));
  };
  std::error_code error;
  path_ = fs::weakly_canonical(fs::absolute(path), error);
  if (error) refuse(error.message());
  if (!path_.has_filename()) refuse("it names a folder");
  if (fs::exists(path_)) {
    if (!fs::is_regular_file(path_)) refuse("it is not a plain file");
    if (!fs::is_empty(path_) && !holds_a_run(path_)) refuse("it holds something other than a run");
    if (::access(path_.c_str(), W_OK) != 0) refuse(last_error());
    replaces_a_run_ = !fs::is_empty(path_);
  }
  fs::create_directories(path_.parent_path(), error);
  if (error) refuse(error.message());
  Descriptor journal = open_journal(journal_of(path_));
  if (!journal) refuse(last_error());
  // The children of a run that was just killed may hold its lock a moment longer.
  for (int patience = 50; !try_to_lock(journal); --patience) {
    if (patience == 0) refuse("another run is writing it");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  journal_ = std::move(journal);
  replaces_a_run_ = replaces_a_run_ || !fs::is_empty(journal_of(path_));
}

RunWriter::~RunWriter() {
  std::error_code ignored;
  if (journal_ && fs::is_empty(journal_of(path_), ignored)) fs::remove(journal_of(path_), ignored);
}

std::optional<Run> RunWriter::earlier() const {
  if (!replaces_a_run_) return std::nullopt;
  return read_run(path_);
}

void RunWriter::begin(Run run) {
  std::vector<Record> records = std::exchange(run.records, {});
  run_ = std::move(run);
  run_.complete = false;
  is_resumed_ = !records.empty();
  for (Record& record : records) add_or_replace(run_, positions_, std::move(record));
}

// Hours of work should not go because --resume was forgotten.
void RunWriter::keep_unfinished_run() const {
  const fs::path journal = journal_of(path_);
  const bool was_killed = !fs::is_empty(journal);
  if (is_resumed_ && !(was_killed && is_stale(journal, path_))) return;
  if (!was_killed && opening_of(path_).find(R"("complete": false)") == std::string::npos) return;
  const fs::path kept = name_for_copy(path_, "unfinished");
  fs::copy_file(was_killed ? journal : path_, was_killed ? journal_of(kept) : kept);
  print_note(fmt::format("note: {} was unfinished; --out {} --resume would still finish it",
                         path_.filename().string(), shell_word(kept)));
}

// Nor should a baseline go to Ctrl-C or to a typing error. The new run takes its place all the
// same, or a comparison would pass on the old times.
void RunWriter::keep_finished_run_if_better() const {
  std::unordered_set<std::string> failed;
  for (const Record& record : run_.records) {
    if (is_failure(record.status)) failed.insert(case_identity(record));
  }
  if (run_.complete && failed.empty()) return;
  const std::string text = try_read_file(path_).value_or("");
  Run earlier;
  try {
    earlier = parse_run(text);
  } catch (const std::exception&) {
    return;  // there is none, or none that can be read
  }
  const bool is_useless = !run_.complete || std::ranges::none_of(run_.records, is_timed);
  const auto loses_its_time = [&](const Record& record) {
    return is_timed(record) && (is_useless || failed.contains(case_identity(record)));
  };
  if (!earlier.complete || std::ranges::none_of(earlier.records, loses_its_time)) return;
  const fs::path kept = name_for_copy(path_, "previous");
  replace_file(kept, text, Durability::on_disk);
  print_note("note: the finished run that was there is kept as " + kept.string());
}

// By a rename, so that a kill at any moment leaves the old journal or the new one.
void RunWriter::start_journal() {
  if (replaces_a_run_) keep_unfinished_run();
  std::string lines = dump(header_of(run_)) + '\n';
  for (const Record& record : run_.records) lines += dump(record) + '\n';
  const TemporaryFile draft(journal_of(path_), "");
  Descriptor journal = open_journal(draft.path());
  if (!journal || !try_to_lock(journal) || !write_all(journal, lines)) {
    throw EnvironmentError(
        fmt::format("cannot write {}: {}", journal_of(path_).string(), last_error()));
  }
  fs::rename(draft.path(), journal_of(path_));
  journal_ = std::move(journal);
  has_started_journal_ = true;
}

void RunWriter::add(const Record& record) {
  if (!has_started_journal_ &&
      (record.status != Status::skipped || !replaces_a_run_ || is_resumed_))
    start_journal();
  if (has_started_journal_ && !write_all(journal_, dump(record) + '\n')) {
    throw EnvironmentError(fmt::format("cannot write {}: {}\n  {}", journal_of(path_).string(),
                                       last_error(), how_to_go_on));
  }
  add_or_replace(run_, positions_, record);
}

void RunWriter::set_device(std::size_t index, const DeviceInfo& device) {
  run_.devices.at(index) = device;
  for (Record& record : run_.records) {
    if (record.device == index) place_on_roofline(record, device);
  }
}

bool RunWriter::spares_earlier_run() const {
  return replaces_a_run_ && !is_resumed_ && is_all_skipped(run_);
}

const Run& RunWriter::finish(bool complete) {
  run_.complete = complete;
  if ((run_.records.empty() && !complete) || spares_earlier_run()) return run_;
  try {
    keep_finished_run_if_better();
    replace_file(path_, text_of(run_), Durability::on_disk);
  } catch (const EnvironmentError& error) {
    throw EnvironmentError(fmt::format("{}\n  {}", error.what(), how_to_go_on));
  }
  fs::remove(journal_of(path_));
  return run_;
}

}  // namespace gpubench
