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
  return root;
}

}  // namespace

const fs::path& builtin_root() {
  static const fs::path root = unpack();
  return root;
}

}  // namespace gpubench
