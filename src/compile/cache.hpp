// Compiled code, kept by a key that covers all that went into it.
#pragma once

#include <map>

#include "compile/artifact.hpp"
#include "results/device_info.hpp"

namespace gpubench {

class CompileCache {
 public:
  explicit CompileCache(DeviceInfo device) : device_(std::move(device)) {}

  std::string key_of(const Build& build);

  // Nothing, if the entry is missing or damaged.
  static std::optional<Artifact> find(const std::string& key);

  // Compiles unless the entry is there. Throws CaseError.
  Artifact get(const Build& build);

 private:
  const std::string& sources_when_first_read(const Build& build);

  DeviceInfo device_;
  std::map<std::string, std::string> fingerprints_;
  std::map<std::string, std::string> sources_;
};

}  // namespace gpubench
