#include "suite/sources.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <functional>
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

// What a flag could name as a file, a folder or a header: "-isystem/a" and "--include-path=/a,/b".
std::vector<std::string> values_in(std::string flag) {
  std::ranges::replace(flag, '=', ',');
  std::vector<std::string> values = split(flag, ',');
  for (std::string& value : values) {
    for (const std::string_view option : {"-I", "-isystem", "-iquote", "-idirafter", "-include"}) {
      if (value.starts_with(option)) value.erase(0, option.size());
    }
  }
  return values;
}

bool is_installed(const fs::path& file) {
  return file.string().starts_with("/usr/") || file.string().starts_with("/lib");
}

// What -lNAME could stand for, in each folder of -L.
std::vector<fs::path> libraries_of(const Build& build) {
  std::vector<fs::path> libraries;
  for (const std::string& search : build.flags) {
    if (!search.starts_with("-L")) continue;
    for (const std::string& flag : build.flags) {
      if (!flag.starts_with("-l")) continue;
      for (const char* suffix : {".so", ".a"})
        libraries.push_back(fs::path(search.substr(2)) / ("lib" + flag.substr(2) + suffix));
    }
  }
  return libraries;
}

class IncludeScanner {
 public:
  using Visit = std::function<void(const fs::path& file, std::string_view text)>;

  explicit IncludeScanner(Visit visit) : visit_(std::move(visit)) {}

  bool saw_computed_include() const { return saw_computed_include_; }

  void scan(const Build& build) {
    folders_.assign(build.include_folders.begin(), build.include_folders.end());
    for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
      std::ranges::move(folders_in(variable), std::back_inserter(folders_));
    }
    folders_.insert(folders_.end(), {"/usr/local/include", "/usr/include"});
    std::vector<std::string> values = build.flags;
    for (const std::string& flag : build.flags) {
      std::ranges::move(values_in(flag), std::back_inserter(values));
      values.push_back(path_in(flag));
    }
    std::error_code missing;
    for (const std::string& value : values) {
      if (fs::is_directory(value, missing)) folders_.emplace_back(value);
    }
    for (const std::string& value : values) {
      read(value);
      follow(header_name(value), build.source);
    }
    for (const Binding& macro : build.macros) {
      follow(header_name(to_text(macro.value)), build.source);
    }
    read(build.source);
  }

 private:
  void read(const fs::path& file) {
    std::error_code missing;
    if (!fs::is_regular_file(file, missing) || !seen_.insert(fs::canonical(file)).second) return;
    std::string text = try_read_file(file).value_or("");
    visit_(file, text);
    boost::erase_all(text, "\\\r\n");
    boost::erase_all(text, "\\\n");
    for (auto hash = text.find('#'); hash != std::string::npos; hash = text.find('#', hash + 1)) {
      const std::string_view line =
          std::string_view(text).substr(hash, text.find('\n', hash) - hash);
      const std::string_view directive = after_blanks(line.substr(1));
      const bool includes = directive.starts_with("include") || directive.starts_with("/*");
      if (includes && !is_installed(file) &&
          header_name(after_blanks(directive.substr(std::min(directive.size(), include_length))))
              .empty())
        saw_computed_include_ = true;
      // A macro whose value looks like a header may be the subject of `#include MACRO`.
      if (!includes && !directive.starts_with("define") &&
          !has_identifier(directive, "__has_include"))
        continue;
      follow(header_name(line.substr(std::min(line.size(), line.find_first_of("\"<")))), file);
    }
  }

  void follow(std::string_view header, const fs::path& includer) {
    if (header.empty()) return;
    read(includer.parent_path() / header);
    for (const fs::path& folder : folders_) read(folder / header);
  }

  static constexpr std::size_t include_length = std::string_view("include").size();

  Visit visit_;
  bool saw_computed_include_ = false;
  std::vector<fs::path> folders_;
  std::set<fs::path> seen_;
};

}  // namespace

SourceScan scan_sources(const Build& build) {
  std::string summary;
  IncludeScanner scanner([&](const fs::path& file, std::string_view text) {
    summary += file.filename().string() + digest(text);
  });
  scanner.scan(build);
  for (const fs::path& library : libraries_of(build)) summary += version_of(library);
  return {digest(summary), scanner.saw_computed_include()};
}

std::vector<std::string> absent_from_sources(const Build& build, std::vector<std::string> names) {
  if (names.empty()) return names;
  IncludeScanner scanner([&](const fs::path& /*file*/, std::string_view text) {
    std::erase_if(names, [&](const std::string& name) { return has_identifier(text, name); });
  });
  scanner.scan(build);
  if (scanner.saw_computed_include()) names.clear();  // they may be in a file that was not found
  return names;
}

std::string version_of(const fs::path& file) {
  constexpr std::uintmax_t most_read_bytes = 16 << 20;
  std::error_code missing;
  if (fs::file_size(file, missing) > most_read_bytes || is_installed(file)) return file_stamp(file);
  return digest(try_read_file(file).value_or(""));
}

std::string file_stamp(const fs::path& file) {
  std::error_code missing;
  return fmt::format("{} {} {}\n", file.string(), fs::file_size(file, missing),
                     fs::last_write_time(file, missing).time_since_epoch().count());
}

std::string path_in(const std::string& flag) {
  if (flag.starts_with("-D")) return "";
  std::string path = flag.substr(std::min(flag.find('/'), flag.size()));
  for (std::error_code missing; !path.empty() && !fs::exists(path, missing);)
    path.erase(path.rfind('/'));
  return path;
}

}  // namespace gpubench
