#include "backend/build_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>

#include "suite/sources.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr std::string_view folder_prefix = "gpubench-build-";
constexpr std::string_view lock_name = "lock";

bool is_plain(std::string_view path) {
  return std::ranges::all_of(
      path, [](char c) { return is_identifier_char(c) || contains(std::string_view("./-+"), c); });
}

fs::path parent_folder() {
  const std::string chosen = environment_variable("TMPDIR").value_or("");
  return chosen.starts_with('/') && is_plain(chosen) ? chosen : "/tmp";
}

Descriptor open_lock(const fs::path& file, int flags) {
  return Descriptor(::open(file.c_str(), O_RDWR | O_CLOEXEC | flags, 0600));
}

}  // namespace

BuildFolder::BuildFolder() {
  std::string name = (parent_folder() / folder_prefix).string() + "XXXXXX";
  if (::mkdtemp(name.data()) != nullptr) lock_ = open_lock(fs::path(name) / "new", O_CREAT);
  if (!lock_) {
    throw EnvironmentError(
        fmt::format("cannot compile in {}: {}\n  set TMPDIR to a writable folder",
                    parent_folder().string(), last_error()));
  }
  path_ = name;
  try_to_lock(lock_);
  fs::rename(path_ / "new", path_ / lock_name);  // so that it is never seen unlocked
}

BuildFolder::~BuildFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void BuildFolder::remove_abandoned() {
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator(parent_folder(), ignored)) {
    struct stat status{};
    if (!folder.filename().string().starts_with(folder_prefix) ||
        ::lstat(folder.c_str(), &status) != 0 || status.st_uid != ::geteuid())
      continue;
    if (const Descriptor lock = open_lock(folder / lock_name, 0); lock && try_to_lock(lock))
      fs::remove_all(folder, ignored);
  }
}

fs::path BuildFolder::write(const std::string& name, std::string_view text) const {
  replace_file(path_ / name, text);
  return path_ / name;
}

std::string BuildFolder::plain(const fs::path& path) {
  if (is_plain(path.string())) return path;
  // Beside its neighbours, which a header may include.
  if (path.has_filename() && is_plain(path.filename().string()))
    return fs::path(plain(path.parent_path())) / path.filename();
  const std::string extension = is_plain(path.extension().string()) ? path.extension() : "";
  const auto [link, is_new] =
      links_.try_emplace(path, path_ / fmt::format("{}-link{}", links_.size(), extension));
  if (is_new) fs::create_symlink(fs::absolute(path), link->second);
  return link->second;
}

std::vector<std::string> BuildFolder::plain(std::vector<std::string> options) {
  for (std::string& option : options) {
    const std::string path = path_in(option);
    if (!path.empty()) option.replace(option.find(path), path.size(), plain(path));
  }
  return options;
}

std::string BuildFolder::with_real_paths(std::string text) const {
  for (const auto& [real, link] : links_) boost::replace_all(text, link, real.string());
  return text;
}

}  // namespace gpubench
