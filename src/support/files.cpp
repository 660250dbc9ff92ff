#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench {

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::string last_error() { return std::generic_category().message(errno); }

std::ptrdiff_t read_more(const Descriptor& source, std::string& text) {
  std::array<char, 1 << 16> chunk;
  const ssize_t count = TEMP_FAILURE_RETRY(::read(source.get(), chunk.data(), chunk.size()));
  if (count > 0) text.append(chunk.data(), count);
  return count;
}

bool write_all(const Descriptor& target, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(target.get(), bytes.data(), bytes.size());
    if (count >= 0) bytes.remove_prefix(count);
    if (count < 0 && errno != EINTR) return false;
  }
  return true;
}

bool try_to_lock(const Descriptor& file) {
  return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::optional<std::string> try_read_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string contents;
  std::ptrdiff_t count = file ? 1 : -1;
  while (count > 0) count = read_more(file, contents);
  return count == 0 ? std::optional(std::move(contents)) : std::nullopt;
}

std::string read_file(const fs::path& path) {
  if (auto contents = try_read_file(path)) return std::move(*contents);
  throw InputError(fmt::format("cannot read {}: {}", path.string(), last_error()));
}

std::string first_line_of(const fs::path& path) {
  const std::string contents = try_read_file(path).value_or("");
  return contents.substr(0, contents.find('\n'));
}

std::string opening_of(const fs::path& path) {
  std::string opening(256, '\0');
  opening.resize(std::ifstream(path).read(opening.data(), std::ssize(opening)).gcount());
  return opening;
}

SystemTime last_change_of(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return SystemTime::min();
  return SystemTime(std::chrono::seconds(status.st_ctim.tv_sec) +
                    std::chrono::nanoseconds(status.st_ctim.tv_nsec));
}

// Random, since process numbers repeat across the machines that share a file system.
fs::path draft_of(const fs::path& path) {
  return fmt::format("{}.{:08x}.part", path.string(), std::random_device()());
}

void replace_file(const fs::path& path, std::string_view contents, Durability durability) {
  std::error_code ignored;  // open() fails next, with the same cause
  fs::create_directories(path.parent_path(), ignored);
  const fs::path draft = draft_of(path);
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file && write_all(file, contents) &&
      (durability == Durability::cached || ::fsync(file.get()) == 0) &&
      ::rename(draft.c_str(), path.c_str()) == 0) {
    return;
  }
  const std::string cause = last_error();
  fs::remove(draft, ignored);
  throw EnvironmentError(fmt::format("cannot write {}: {}", path.string(), cause));
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::vector<fs::path> folders_in(const char* variable) {
  const std::vector<std::string> folders = split(environment_variable(variable).value_or(""), ':');
  return {folders.begin(), folders.end()};
}

fs::path cache_root() {
  const fs::path user_caches = environment_variable("XDG_CACHE_HOME")
                                   .value_or(environment_variable("HOME").value_or("") + "/.cache");
  return fs::absolute(environment_variable("GPUBENCH_CACHE").value_or(user_caches / "gpubench"));
}

void mark_as_used(const fs::path& cached) { ::utimensat(AT_FDCWD, cached.c_str(), nullptr, 0); }

fs::path cache_folder(std::string_view name) {
  fs::path folder = cache_root() / name;
  std::error_code error;
  fs::create_directories(folder, error);
  if (error || ::access(folder.c_str(), W_OK) != 0) {
    throw EnvironmentError(
        fmt::format("cannot write the cache at {}: {}\n  set GPUBENCH_CACHE to a writable folder",
                    folder.string(), error ? error.message() : last_error()));
  }
  return folder;
}

TemporaryFile::TemporaryFile(const fs::path& beside, std::string_view suffix)
    : path_(draft_of(beside) += suffix) {
  replace_file(path_, "");
}

TemporaryFile::~TemporaryFile() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

}  // namespace gpubench
