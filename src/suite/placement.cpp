#include "suite/placement.hpp"

#include <fmt/format.h>

#include "model/backend_traits.hpp"

namespace gpubench {

std::vector<Variant> place(const Variant& variant, const Node& node) {
  const auto devices = node.find("device");
  if (!devices) return {variant};
  std::vector<std::string> names;
  for (const BackendTraits& traits : backend_traits()) names.push_back(traits.name);
  std::vector<Variant> copies;
  for (const Node& device : devices->items()) {
    const BackendTraits& traits = traits_of(device.one_of("device", names));
    const bool shares_source =
        variant.host.empty() &&
        contains(traits.kernel_suffixes, fs::path(variant.source).extension().string());
    if (!variant.runs_on(traits.name) && !shares_source) {
      device.fail(fmt::format(R"(this variant's code needs {}; write "{}")",
                              traits_of(variant.backend).hardware, variant.backend));
    }
    Variant& copy = copies.emplace_back(variant);
    copy.backend = traits.name;
    copy.declares_backend = true;
  }
  if (copies.empty()) devices->fail("the list is empty; give one of " + join(names));
  return copies;
}

}  // namespace gpubench
