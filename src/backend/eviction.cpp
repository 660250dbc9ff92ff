#include "backend/eviction.hpp"

#include <algorithm>
#include <charconv>
#include <regex>

#include "backend/build_folder.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"

namespace gpubench {
namespace {

struct CachedFile {
  fs::file_time_type last_used;
  std::uintmax_t bytes;
  fs::path path;
};

// Another process may remove any of it meanwhile.
std::uintmax_t bytes_at(const fs::path& path) {
  std::error_code error;
  std::uintmax_t bytes = fs::file_size(path, error);
  if (!error) return bytes;
  bytes = 0;
  for (const fs::path& inner : fs::directory_iterator(path, error)) bytes += bytes_at(inner);
  return bytes;
}

// By their names, since GPUBENCH_CACHE may name a folder that holds other things too.
std::vector<CachedFile> entries_in_cache() {
  static const std::regex ours(R"([0-9a-f]{12,32}(\..*)?|file\..*\.part.*)");
  std::vector<CachedFile> entries;
  std::error_code ignored;
  for (const char* name : {"compiled", "builtin", "roofs", "temporary"}) {
    for (const fs::path& path : fs::directory_iterator(cache_root() / name, ignored)) {
      if (std::regex_match(path.filename().string(), ours))
        entries.push_back({fs::last_write_time(path, ignored), bytes_at(path), path});
    }
  }
  return entries;
}

bool is_abandoned_draft(const CachedFile& entry) {
  // A draft in `compiled` is renamed at once; a temporary file may serve a long profile.
  const std::chrono::minutes patience(entry.path.parent_path().filename() == "temporary" ? 24 * 60
                                                                                         : 10);
  return entry.path.filename().string().find(".part") != std::string::npos &&
         fs::file_time_type::clock::now() - entry.last_used > patience;
}

}  // namespace

std::uintmax_t cache_limit_bytes() {
  const std::string text = environment_variable("GPUBENCH_CACHE_MIB").value_or("1024");
  std::uint32_t mib = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), mib);
  if (error == std::errc() && *end == '\0') return std::uintmax_t{mib} << 20;
  throw InputError("GPUBENCH_CACHE_MIB is " + text + "; give a whole number, such as 1024");
}

void trim_cache(std::uintmax_t limit_bytes) {
  BuildFolder::remove_abandoned();
  std::vector<CachedFile> entries = entries_in_cache();
  std::ranges::sort(entries, std::greater(), &CachedFile::last_used);
  std::uintmax_t bytes = 0;
  std::error_code ignored;
  for (const CachedFile& entry : entries) {
    const bool is_abandoned = is_abandoned_draft(entry);
    if (!is_abandoned) bytes += entry.bytes;
    if (is_abandoned || (bytes > limit_bytes && entry.path != builtin_root()))
      fs::remove_all(entry.path, ignored);
  }
}

}  // namespace gpubench
