// The one contract behind every variant: prepared once, then run any number of times.
#pragma once

#include "backend/arguments.hpp"
#include "backend/device.hpp"

namespace gpubench {

struct Runnable {
  std::function<void()> run;
  std::function<void()> after_fill = [] {};  // once the inputs are in place
  std::map<std::string, std::function<void()>> stages;
  std::map<std::string, std::string> notes;
  std::optional<LaunchFacts> launch;
  bool may_use_other_queues = false;
};

struct VariantContext {
  Device* device;
  const DeviceInfo* info;
  std::vector<std::string> buffer_names;
  ArrayNamed array_named;
};

Runnable prepare_launch(const Launch& launch, const Artifact& kernel,
                        const VariantContext& context);
Runnable prepare_host_variant(const Executable& executable, const VariantContext& context);

inline Runnable prepare(const Executable& executable, const VariantContext& context) {
  const std::optional<Launch>& launch = executable.program.launch;
  return launch ? prepare_launch(*launch, executable.kernels.front(), context)
                : prepare_host_variant(executable, context);
}

}  // namespace gpubench
