// A variant that the suite describes as one launch.
#include "backend/runnable.hpp"

namespace gpubench {

Runnable prepare_launch(const Launch& launch, const Artifact& kernel,
                        const VariantContext& context) {
  const std::shared_ptr<LoadedKernel> loaded = context.device->load(kernel);
  const auto packed = std::make_shared<std::vector<std::string>>(
      pack_arguments(launch, kernel, context.array_named));
  std::vector<void*> addresses;
  for (std::string& bytes : *packed) addresses.push_back(bytes.data());

  Runnable runnable;
  runnable.launch = loaded->facts(launch.geometry);
  runnable.launch->spill_bytes = kernel.spill_bytes;
  runnable.run = [loaded, packed, addresses, geometry = launch.geometry,
                  queue = context.device->queue()]() mutable {
    loaded->launch(geometry, addresses.data(), queue);
  };
  runnable.after_fill = [=] {
    for (const auto& [symbol, buffer] : launch.constants) {
      loaded->set_variable(find_symbol("constant", symbol, kernel.variables),
                           context.array_named(to_text(buffer)));
    }
  };
  return runnable;
}

}  // namespace gpubench
