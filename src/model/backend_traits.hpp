// All that a suite knows of the back ends. Reading it starts no driver.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace gpubench {

struct BackendTraits {
  std::string name;
  std::string hardware;  // completes "needs ..."
  // A file belongs to the first back end that lists its suffix, unless "device" names others.
  std::vector<std::string> kernel_suffixes;
  std::string host_suffix;  // of host variants that only this back end compiles

  // Otherwise it is the host itself, with no memory of its own and no link to cross.
  bool launches_kernels() const { return !kernel_suffixes.empty(); }
};

// In order of preference; the host is last. The build's list of back ends defines it.
std::span<const BackendTraits> backend_traits();
const BackendTraits& traits_of(std::string_view backend);  // throws InputError
const BackendTraits& host_traits();

// Null if no back end compiles such a file's kernels.
const BackendTraits* traits_for_source(const fs::path& file);

}  // namespace gpubench
