#include "backend/toolchain.hpp"

#include <fmt/format.h>

#include <regex>

#include "support/embedded.hpp"

namespace gpubench {

// A header's name has no escapes.
std::string include_line(const fs::path& file) {
  const std::string path = fs::absolute(file);
  return path.find('"') == std::string::npos ? "#include \"" + path + "\"\n"
                                             : "#include <" + path + ">\n";
}

// A source that defines a knob for itself would be tuned to no effect. So each macro goes through
// a second name, and afterwards must still follow a change of that one.
std::string translation_unit(const Build& build, std::string_view epilogue) {
  std::string definitions;
  std::string checks;
  for (const auto& [name, value] : build.macros) {
    definitions += fmt::format("#define {0} GPUBENCH_VALUE_{0}\n#define GPUBENCH_VALUE_{0} {1}\n",
                               name, to_literal(value));
    checks += fmt::format(
        R"(#undef GPUBENCH_VALUE_{0}
#define GPUBENCH_VALUE_{0} 987654321
#ifdef {0}
#if {0} != 987654321  // {1}
#error {1}
#endif
#endif
)",
        name,
        fmt::format("the source defines {0} itself; put that between #ifndef {0} and #endif",
                    name));
  }
  return fmt::format("{}{}{}{}", definitions, include_line(build.source), epilogue, checks);
}

std::string advice_on_macros(const Build& build) {
  const std::string source = try_read_file(build.source).value_or("");
  for (const Binding& macro : build.macros) {
    if (!std::regex_search(source, std::regex(R"(\bconst(expr)? \w+ )" + macro.name + " ?=")))
      continue;
    return fmt::format(
        "\n{0} is a macro here, and the source has a constant of that name; put that between "
        "#ifndef {0} and #endif",
        macro.name);
  }
  return "";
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

}  // namespace gpubench
