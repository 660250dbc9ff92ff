// A folder for one compilation, in which every path has a plain name. nvcc hands its arguments to
// a shell and splits them at commas, and OpenCL's drivers split theirs at spaces.
#pragma once

#include <map>

#include "support/files.hpp"

namespace gpubench {

class BuildFolder {
 public:
  BuildFolder();
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;
  ~BuildFolder();

  // Those that no living process holds, such as a killed compiler's.
  static void remove_abandoned();

  const fs::path& path() const { return path_; }
  fs::path write(const std::string& name, std::string_view text) const;

  // The path itself if it is plain, or else a way to it through a link in this folder.
  std::string plain(const fs::path& path);
  // Likewise for the path that each of them names.
  std::vector<std::string> plain(std::vector<std::string> options);
  // For a compiler's words.
  std::string with_real_paths(std::string text) const;

 private:
  fs::path path_;
  Descriptor lock_;
  std::map<fs::path, std::string> links_;
};

}  // namespace gpubench
