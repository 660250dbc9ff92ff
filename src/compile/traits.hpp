// All that suites and commands know of the back ends. Reading it starts no driver.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace gpubench {

// How `gpubench init` reads a language.
struct Preprocessor {
  std::vector<std::string> command;  // takes -I, -D, -o and a file
  fs::path own_headers;              // where the compiler's are, if not among the system's
};

struct BackendTraits {
  std::string name;
  std::string hardware;  // completes "needs ..."
  // A file belongs to the first back end that lists its suffix, unless "device" names others.
  std::vector<std::string> kernel_suffixes;
  std::string host_suffix;  // of host variants that only this back end compiles
  Preprocessor (*preprocessor)() = nullptr;
  fs::path (*sanitizer)() = nullptr;

  // Otherwise it is the host itself, with no memory of its own and no link to cross.
  bool launches_kernels() const { return !kernel_suffixes.empty(); }
};

std::span<const BackendTraits> backend_traits();
const BackendTraits& traits_of(std::string_view backend);
const BackendTraits& host_traits();

// Null if no back end compiles such a file's kernels.
const BackendTraits* traits_for_source(const fs::path& file);

}  // namespace gpubench
