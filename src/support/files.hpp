// Files and descriptors.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gpubench {

namespace fs = std::filesystem;

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

std::string last_error();  // errno in words

// Appends to `text`. Returns the number of bytes: 0 at the end, and less on an error.
std::ptrdiff_t read_more(const Descriptor& source, std::string& text);
bool write_all(const Descriptor& target, std::string_view bytes);

// False if another process holds the lock. A file system without locks does not stop anyone.
bool try_to_lock(const Descriptor& file);

std::optional<std::string> try_read_file(const fs::path& path);
std::string read_file(const fs::path& path);      // throws InputError
std::string first_line_of(const fs::path& path);  // empty if unreadable; for /sys and /proc
std::string opening_of(const fs::path& path);     // its first 256 bytes; empty if unreadable

// By the inode's own date, which no tool sets back. The earliest time, if there is no such file.
using SystemTime = std::chrono::system_clock::time_point;
SystemTime last_change_of(const fs::path& path);

fs::path draft_of(const fs::path& path);  // an unused name beside it

// Readers see the old contents or the new, never a part. Makes missing folders.
enum class Durability : bool { cached, on_disk };
void replace_file(const fs::path& path, std::string_view contents,
                  Durability durability = Durability::cached);

std::optional<std::string> environment_variable(const char* name);
std::vector<fs::path> folders_in(const char* variable);  // one like PATH

// $GPUBENCH_CACHE, or else a folder in the user's cache folder.
fs::path cache_root();
fs::path cache_folder(std::string_view name);  // in that; made if missing
void mark_as_used(const fs::path& cached);     // so that it is evicted last

// An empty file with a name of its own, removed with this object unless it has been renamed.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view suffix)
      : TemporaryFile(cache_folder("temporary") / "file", suffix) {}
  TemporaryFile(const fs::path& beside, std::string_view suffix);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace gpubench
