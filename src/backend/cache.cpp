#include "backend/cache.hpp"

#include "backend/backend.hpp"
#include "support/embedded.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct Entry {
  Artifact artifact;
  std::vector<std::pair<std::string, std::string>> versions;  // of each file that was read
  GPUBENCH_FIELDS(artifact, versions)
};

const Toolchain& toolchain_for(const Build& build) {
  if (const Toolchain* toolchain = backend_named(build.backend).toolchain) return *toolchain;
  throw EnvironmentError("this gpubench was built without " + build.backend +
                         "; install its toolkit and build again");
}

std::string file_in_cache(const std::string& name) {
  static const fs::path folder = cache_folder("compiled");
  return folder / name;
}

// By its contents, so that a new entry never replaces a binary that another run is using.
std::string binary_of(const Artifact& artifact) {
  return file_in_cache(artifact.checksum + ".bin");
}

[[noreturn]] void fail_as_vanished() {
  throw EnvironmentError("the cache at " + cache_root().string() +
                         " was removed or changed during the run; add --resume to go on");
}

// A date in the future is another machine's.
bool was_changed_since(const std::string& file, SystemTime start) {
  const SystemTime changed = last_change_of(file);
  return changed > start && changed <= SystemTime::clock::now();
}

}  // namespace

CompileCache::CompileCache(DeviceInfo device)
    : device_(std::move(device)), run_name_(draft_of("run")) {}

// Builds that differ only in numbers read the same files.
const SourceScan& CompileCache::first_scan_of(const Build& build) {
  std::string name = build.source + join(build.include_folders) + join(build.flags);
  for (const Binding& macro : build.macros) {
    if (!as_real(macro.value)) name += to_text(macro.value);
  }
  SourceScan& scan = scans_[name];
  if (scan.digest.empty()) scan = scan_sources(build);
  return scan;
}

const std::string& CompileCache::first_version_of(const std::string& file) {
  std::string& version = versions_[file];
  if (version.empty()) version = version_of(file);
  return version;
}

std::string CompileCache::key_of(const Build& build) {
  const Toolchain& toolchain = toolchain_for(build);
  std::string& fingerprint = fingerprints_[build.backend];
  if (fingerprint.empty())
    fingerprint = GPUBENCH_VERSION + builtin_root().string() + toolchain.fingerprint(device_);
  const SourceScan& scan = first_scan_of(build);
  const bool may_be_reused = toolchain.lists_files_read || !scan.has_computed_include;
  return digest(fingerprint + scan.digest + dump(build) + (may_be_reused ? "" : run_name_));
}

std::optional<Artifact> CompileCache::find(const std::string& key) {
  const std::string description = file_in_cache(key + ".cbor");
  Entry entry;
  try {
    entry = Json::from_cbor(try_read_file(description).value_or("")).get<Entry>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
  for (const auto& [file, version] : entry.versions) {
    if (first_version_of(file) != version) return std::nullopt;
  }
  Artifact& artifact = entry.artifact;
  artifact.file = binary_of(artifact);
  if (digest(try_read_file(artifact.file).value_or("")) != artifact.checksum) return std::nullopt;
  mark_as_used(description);
  mark_as_used(artifact.file);
  return artifact;
}

Artifact CompileCache::get(const Build& build) {
  const std::string key = key_of(build);
  if (auto found = find(key)) return std::move(*found);
  // In place, since it may find its libraries from there.
  if (build.source.ends_with(".so")) return {.file = build.source, .compiler = "prebuilt"};
  try {
    return compile(build, key);
  } catch (const CaseError& error) {
    if (!builtin_files_are_intact()) fail_as_vanished();
    throw CaseError(error.status, error.what() + advice_on_macros(build));
  }
}

Artifact CompileCache::compile(const Build& build, const std::string& key) {
  const SystemTime start = SystemTime::clock::now();
  auto [output, artifact] = toolchain_for(build).compile(build, device_, key);
  // Otherwise the new code would be kept for good under the old files' versions.
  const auto refuse = [](const std::string& file) {
    throw CaseError(Status::compile_error, file + " changed during the run; run it again");
  };
  if (scan_sources(build).digest != first_scan_of(build).digest) refuse(build.source);
  std::map<std::string, std::string> versions;
  for (const std::string& name : output.files_read) {
    const std::string file = fs::absolute(name);
    const auto [entry, is_new] = versions.try_emplace(file);
    if (!is_new) continue;
    entry->second = version_of(file);
    if (entry->second != first_version_of(file) || was_changed_since(file, start)) refuse(file);
  }

  artifact.checksum = digest(output.binary);
  artifact.file = binary_of(artifact);
  replace_file(artifact.file, output.binary);
  // Without the list, which a flag such as -MF can send elsewhere, this binary serves one run.
  if (toolchain_for(build).lists_files_read && !versions.contains(build.source)) return artifact;
  std::string description;
  Json::to_cbor(Json(Entry{artifact, {versions.begin(), versions.end()}}), description);
  replace_file(file_in_cache(key + ".cbor"), description);
  return artifact;
}

void require_still_cached(const Executable& executable) {
  const auto is_gone = [](const Artifact& artifact) {
    return !artifact.checksum.empty() && !fs::exists(artifact.file);
  };
  if (std::ranges::any_of(executable.kernels, is_gone) ||
      (executable.host && is_gone(*executable.host)))
    fail_as_vanished();
}

}  // namespace gpubench
