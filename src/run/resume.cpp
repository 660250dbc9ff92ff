#include "run/resume.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_set>

#include "suite/sources.hpp"
#include "support/embedded.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

[[noreturn]] void refuse(std::string_view change) {
  throw InputError(
      fmt::format("cannot resume: {}\n  undo that, or leave out --resume to start again", change));
}

void require_same(const Json& earlier, const Json& now) {
  for (const auto& [name, value] : now.items()) {
    if (earlier.at(name) != value)
      refuse(fmt::format("{} was {}, and is now {}", name, dump(earlier.at(name)), dump(value)));
  }
}

// Data files can be gigabytes, and their names hold sizes yet to be filled in; so this takes the
// length and date of each one in their folder.
std::string stamps_of_data(const fs::path& pattern) {
  std::set<std::string> stamps;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(pattern.parent_path(), missing)) {
    if (entry.path().extension() != pattern.extension()) continue;
    stamps.insert(fmt::format("{} {} {}", entry.path().filename().string(),
                              entry.file_size(missing),
                              entry.last_write_time(missing).time_since_epoch().count()));
  }
  return fmt::format("{}", fmt::join(stamps, "\n"));
}

// A computed #include may name any header, so this takes those near the build's folders.
std::string digest_of_code(const Build& build) {
  auto [code, has_computed_include] = scan_sources(build);
  if (!has_computed_include) return code;
  std::vector<std::string> folders = build.include_folders;
  folders.push_back(fs::path(build.source).parent_path());
  std::set<std::string> versions;
  std::error_code missing;
  for (const std::string& folder : folders) {
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           missing);
    for (; entry != fs::end(entry); entry.increment(missing)) {
      if (entry.depth() == 2) entry.disable_recursion_pending();
      if (contains(std::array{".h", ".hpp", ".cuh", ".cl", ".inc"}, entry->path().extension()) &&
          !is_builtin_file(entry->path().string()))
        versions.insert(version_of(entry->path()));
    }
  }
  return fmt::format("{}{}", code, fmt::join(versions, ""));
}

}  // namespace

std::string digest_of_inputs(std::span<const Suite> suites) {
  std::string all = builtin_root().filename();
  std::set<std::string> seen;
  const auto add_code = [&](const Variant& variant) {
    for (const std::string& source : {variant.source, variant.host}) {
      const Build build = variant.build_of(source);
      if (!source.empty() && !is_builtin_file(source) && seen.insert(dump(build)).second)
        all += digest_of_code(build);
    }
  };
  for (const Suite& suite : suites) {
    std::ranges::for_each(suite.variants, add_code);
    std::ranges::for_each(suite.references, add_code);
    for (const BufferSpec& buffer : suite.problem.buffers)
      all += stamps_of_data(buffer.file) + stamps_of_data(buffer.expected_file);
    all += suite.digest;
  }
  return digest(all);
}

void require_same_job(const Run& earlier, const Run& now) {
  require_same(earlier.settings, now.settings);
  if (earlier.devices.size() != now.devices.size()) refuse("the number of devices has changed");
  for (const auto& [name, value] : now.environment) {
    const auto before = earlier.environment.find(name);
    if (name == "date" || (before != earlier.environment.end() && before->second == value))
      continue;
    refuse(name == "inputs" ? "a suite, a source or a data file has changed"
                            : name + " has changed");
  }
  if (earlier.environment.size() != now.environment.size())
    refuse("an option or an environment variable is no longer set");
}

void require_same_device(const DeviceInfo& earlier, const DeviceInfo& now) {
  const auto identity = [](const DeviceInfo& device) {
    return Json{{"the device", device.name},
                {"the device's UUID", device.uuid},
                {"the driver", device.driver},
                {"the number of SMs or threads", device.sm_count}};
  };
  require_same(identity(earlier), identity(now));
}

void drop_finished(Plan& plan, const Run& earlier, std::size_t device) {
  const auto race_of = [](const Record& record) { return "race " + variant_identity(record); };
  std::unordered_set<std::string> finished;
  for (const Record& record : earlier.records) {
    if (record.device != device) continue;
    if (record.race == Race::winner) finished.insert(race_of(record));
    if (!record.race) finished.insert(case_identity(record));
  }
  drop_cases(plan, [&](const Workload& workload, const Configuration& one) {
    const Record record = blank_record(workload, one);
    return finished.contains(case_identity(record)) || finished.contains(race_of(record));
  });
}

}  // namespace gpubench
