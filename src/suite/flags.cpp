#include "suite/flags.hpp"

#include <boost/tokenizer.hpp>
#include <regex>

#include "support/error.hpp"
#include "support/process.hpp"

namespace gpubench {
namespace {

void add_word(const std::string& word, const Node& node, int depth, Words& words) {
  if (!word.starts_with('@')) return words.push_back(word);
  constexpr int max_depth = 8;
  if (depth == max_depth) node.fail(word + " names itself; remove that");
  const fs::path file = node.folder() / word.substr(1);
  const std::optional<std::string> bytes = try_read_file(file);
  if (!bytes) node.fail("cannot read " + file.string() + "; paths are relative to the suite file");
  const std::string text(as_utf8(*bytes, file.string()));
  const boost::escaped_list_separator<char> quoting("\\", " \t\r\n", "\"'");
  try {
    for (const std::string& inner : boost::tokenizer(text, quoting)) {
      if (!inner.empty()) add_word(inner, node, depth + 1, words);
    }
  } catch (const boost::escaped_list_error&) {
    node.fail(file.string() + " has a stray backslash; write paths with /");
  }
}

// Also behind another tool's prefix, as in "-Wl,-Llib" or "-Xcompiler=@options".
std::string relative_to(const fs::path& folder, const std::string& flag) {
  static const std::regex with_path(
      R"(((?:-X\w*[,=])?(?:-L|-I|@|-i(?:system|quote|dirafter|nclude)=?|-rpath=|-optf=|)"
      R"(--(?:include-path|library-path|pre-include|system-include|options-file)=))([^/$=].*))");
  if (flag.starts_with("-Wl,")) {
    Words parts = split(flag, ',');
    for (std::string& part : parts) part = relative_to(folder, part);
    return join(parts, ",");
  }
  std::error_code no_path;
  if (std::smatch match; std::regex_match(flag, match, with_path))
    return match.str(1) + (folder / match.str(2)).string();
  return fs::exists(folder / flag, no_path) ? (folder / flag).string() : flag;
}

}  // namespace

void add_flags(const Node& flags, Variant& variant) {
  Words words;
  for (const Node& flag : flags.items()) {
    if (flag.text().starts_with('-') && flag.text().find(" -") != std::string::npos)
      flag.fail(R"(give each flag its own string, as in ["-Xptxas", "-O2"])");
    add_word(flag.text(), flag, 0, words);
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string flag = words[i];
    if ((flag == "-I" || flag == "-L") && i + 1 < words.size()) flag += words[++i];
    if (flag.starts_with("-I ") || flag.starts_with("-L ")) flag.erase(2, 1);
    if (flag.starts_with("-I")) {
      variant.include_folders.push_back(fs::weakly_canonical(flags.folder() / flag.substr(2)));
    } else {
      variant.flags.push_back(relative_to(flags.folder(), flag));
    }
  }
}

}  // namespace gpubench
