#include "model/backend_traits.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench {

const BackendTraits& traits_of(std::string_view backend) {
  const auto found = std::ranges::find(backend_traits(), backend, &BackendTraits::name);
  if (found != backend_traits().end()) return *found;
  std::vector<std::string> names;
  for (const BackendTraits& traits : backend_traits()) names.push_back(traits.name);
  throw InputError("--device: " + unknown_name("device", backend, names));
}

const BackendTraits& host_traits() { return backend_traits().back(); }

const BackendTraits* traits_for_source(const fs::path& file) {
  for (const BackendTraits& traits : backend_traits()) {
    if (contains(traits.kernel_suffixes, file.extension().string())) return &traits;
  }
  return nullptr;
}

}  // namespace gpubench
