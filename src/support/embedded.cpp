#include "support/embedded.hpp"

#include "support/text.hpp"

namespace gpubench {
namespace {

fs::path unpack() {
  std::string everything;
  for (const auto& [path, contents] : embedded_files()) everything.append(path).append(contents);
  fs::path root = cache_folder("builtin") / digest(everything).substr(0, 12);
  for (const auto& [path, contents] : embedded_files()) {
    if (try_read_file(root / path) != contents) replace_file(root / path, contents);
  }
  mark_as_used(root);
  return root;
}

}  // namespace

const fs::path& builtin_root() {
  static const fs::path root = unpack();
  return root;
}

bool builtin_files_are_intact() {
  return std::ranges::all_of(embedded_files(), [](const EmbeddedFile& file) {
    return try_read_file(builtin_root() / file.path) == file.contents;
  });
}

}  // namespace gpubench
