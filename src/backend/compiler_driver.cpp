#include "backend/compiler_driver.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "suite/sources.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr std::string_view header_rule = "gpubench-reads";
constexpr std::string_view linker_listing = "linked";

// The names on one line of a Make rule.
void add_prerequisites(std::string line, std::vector<std::string>& files) {
  boost::replace_all(line, "\\ ", "\n");
  for (std::string name : split(line, ' ')) {
    std::ranges::replace(name, '\n', ' ');
    boost::replace_all(name, "\\#", "#");
    boost::replace_all(name, "$$", "$");
    if (!name.empty() && name != "\\") files.push_back(std::move(name));
  }
}

// A file of its own would be overwritten for each source, and for each of nvcc's passes.
void take_headers_from_log(std::string_view messages, CompilerOutput& output) {
  const std::string opening = std::string(header_rule) + ':';
  bool goes_on = false;
  for (const std::string& line : split(messages, '\n')) {
    if (goes_on || line.starts_with(opening)) {
      add_prerequisites(line.substr(goes_on ? 0 : opening.size()), output.files_read);
      goes_on = line.ends_with('\\');
    } else {
      output.log += line + '\n';
    }
  }
}

// Each is also a rule of its own, in which GNU ld escapes nothing.
void add_linked_files(const BuildFolder& folder, CompilerOutput& output) {
  for (std::string line : split(try_read_file(folder.path() / linker_listing).value_or(""), '\n')) {
    if (!line.ends_with(':')) continue;
    line.pop_back();
    boost::replace_all(line, "\\ ", " ");
    output.files_read.push_back(line);
  }
}

bool is_fault_of_machine(std::string_view log, const BuildFolder& folder) {
  constexpr std::array signs = {"No space left on device",  "Disk quota exceeded",
                                "File too large",           "File size limit exceeded",
                                "Read-only file system",    "Input/output error",
                                "Cannot allocate memory",   "memory exhausted",
                                "out of memory allocating", "Killed",
                                "due to signal 9",          "Resource temporarily unavailable",
                                "Too many open files"};
  constexpr std::uintmax_t least_free_bytes = 1 << 20;
  std::error_code vanished;
  const std::uintmax_t free_bytes = fs::space(folder.path(), vanished).available;
  const auto is_sign = [](const std::string& line, std::string_view sign) {
    return line.find(sign) != std::string::npos && !line.starts_with(' ');  // not quoted source
  };
  return log.empty() || vanished || free_bytes < least_free_bytes ||
         std::ranges::any_of(
             split(log, '\n'),
             [&](const std::string& line) {
               return std::ranges::any_of(signs,
                                          [&](const char* sign) { return is_sign(line, sign); });
             });
}

std::string response_file_word(std::string_view text) {
  std::string word;
  for (const char c : text) (word += is_identifier_char(c) ? "" : "\\") += c;
  return word + '\n';
}

}  // namespace

std::string search_path_settings() {
  std::string values;
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"})
    values += environment_variable(variable).value_or("") + '\n';
  return values;
}

Words header_listing_options() {
  return {"-MD", "-MF", "/dev/stderr", "-MT", std::string(header_rule)};
}

std::string linking_options_file(const Build& build, const BuildFolder& folder,
                                 std::vector<fs::path> library_folders) {
  for (const std::string& flag : build.flags) {
    if (flag.starts_with("-L") && !path_in(flag).empty())
      library_folders.emplace_back(path_in(flag));
  }
  std::string text = fmt::format("-Wl,--no-undefined,--dependency-file={}\n",
                                 (folder.path() / linker_listing).string());
  for (const fs::path& libraries : library_folders)
    text += "-Xlinker " + response_file_word("-rpath=" + libraries.string());
  return '@' + folder.write("linking", text).string();
}

CompilerOutput run_compiler(const Words& command, BuildFolder& folder) {
  const fs::path binary = folder.path() / "binary";
  const ProgramResult result =
      run_program(Words{"env", "LC_ALL=C", "TMPDIR=" + folder.path().string()} +
                  folder.plain(command) + Words{"-o", binary});

  CompilerOutput output;
  take_headers_from_log(result.output, output);
  output.log = folder.with_real_paths(output.log);
  std::optional<std::string> bytes = try_read_file(binary);
  if (!result.succeeded && is_fault_of_machine(output.log, folder)) {
    throw EnvironmentError(fmt::format(
        "{} lacked memory or disk space, or was killed; make room in {}, then add --resume\n{}",
        command.front(), folder.path().parent_path().string(), output.log));
  }
  if (!result.succeeded || !bytes) throw CaseError(Status::compile_error, output.log);
  output.binary = std::move(*bytes);

  add_linked_files(folder, output);
  for (std::string& file : output.files_read) file = folder.with_real_paths(file);
  std::erase_if(output.files_read,
                [&](const std::string& file) { return file.starts_with(folder.path().string()); });
  // The linker does not name the members of a thin archive, so the list would be short.
  if (std::ranges::any_of(output.files_read, [](const std::string& file) {
        return file.ends_with(".a") && opening_of(file).starts_with("!<thin>");
      }))
    output.files_read.clear();
  return output;
}

void fail_for_lack_of_compiler(const Build& build, const std::string& message) {
  if (is_builtin_file(build.source)) throw CaseError(Status::skipped, message);
  throw EnvironmentError(message);
}

}  // namespace gpubench
