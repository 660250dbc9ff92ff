#include "compile/toolchain.hpp"

#include <fmt/format.h>

#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

namespace gpubench {

std::string translation_unit(const Build& build) {
  std::string text;
  for (const auto& [name, value] : build.macros) {
    text += fmt::format("#define {} {}\n", name, to_text(value));
  }
  return text + fmt::format("#include \"{}\"\n", build.source);
}

std::vector<std::string> user_options(const Build& build) {
  std::vector<std::string> options;
  const bool names_standard = std::ranges::any_of(build.flags, [](const std::string& flag) {
    return flag.starts_with("-std") || flag.starts_with("--std");
  });
  if (!names_standard) options.emplace_back("-std=c++20");
  options.push_back("-I" + (builtin_root() / "include").string());
  for (const std::string& folder : build.include_folders) options.push_back("-I" + folder);
  options.insert(options.end(), build.flags.begin(), build.flags.end());
  return options;
}

CompilerOutput run_compiler(std::vector<std::string> command, const fs::path& stem) {
  const fs::path output = draft_of(stem);
  command.insert(command.end(), {"-o", output});
  const ProgramResult result = run_program(command);
  std::optional<std::string> binary = try_read_file(output);
  fs::remove(output);
  if (!result.succeeded || !binary) throw CaseError(Status::compile_error, result.output);
  return {std::move(*binary), result.output};
}

std::string file_stamp(const fs::path& file) {
  std::error_code missing;
  return fmt::format("{} {} {}\n", fs::canonical(file, missing).string(),
                     fs::file_size(file, missing),
                     fs::last_write_time(file, missing).time_since_epoch().count());
}

}  // namespace gpubench
