#include "compile/sources.hpp"

#include <set>

#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.size(), text.find_first_not_of(" \t")));
}

// The header that `text` opens with, in quotes or angle brackets; empty if it does not.
std::string_view header_name(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('<')) return "";
  return text.substr(1, text.find_first_of("\">", 1) - 1);
}

class Scanner {
 public:
  explicit Scanner(const Build& build)
      : folders_(build.include_folders.begin(), build.include_folders.end()) {
    for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
      std::ranges::move(folders_in(variable), std::back_inserter(folders_));
    }
    folders_.insert(folders_.end(), {"/usr/local/include", "/usr/include"});
    for (const std::string& flag : build.flags) {
      if (flag.starts_with('/') && fs::is_directory(flag)) folders_.emplace_back(flag);
    }
    for (const std::string& flag : build.flags) {
      if (flag.starts_with('/')) read(flag);
    }
    for (const Binding& macro : build.macros) {
      follow(header_name(to_text(macro.value)), build.source);
    }
    read(build.source);
  }

  std::string digest() const { return gpubench::digest(summary_); }

 private:
  void read(const fs::path& file) {
    std::error_code missing;
    if (!fs::is_regular_file(file, missing) || !seen_.insert(fs::canonical(file)).second) return;
    const std::string text = try_read_file(file).value_or("");
    summary_ += file.filename().string() + gpubench::digest(text);
    for (auto hash = text.find('#'); hash != std::string::npos; hash = text.find('#', hash + 1)) {
      const std::string_view line =
          std::string_view(text).substr(hash, text.find('\n', hash) - hash);
      const std::string_view directive = after_blanks(line.substr(1));
      // A macro whose value looks like a header may be the subject of `#include MACRO`.
      if (!directive.starts_with("include") && !directive.starts_with("define")) continue;
      follow(header_name(line.substr(std::min(line.size(), line.find_first_of("\"<")))), file);
    }
  }

  void follow(std::string_view header, const fs::path& includer) {
    if (header.empty()) return;
    read(includer.parent_path() / header);
    for (const fs::path& folder : folders_) read(folder / header);
  }

  std::vector<fs::path> folders_;
  std::set<fs::path> seen_;
  std::string summary_;
};

}  // namespace

std::string digest_of_sources(const Build& build) { return Scanner(build).digest(); }

}  // namespace gpubench
