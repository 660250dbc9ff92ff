// Compiled code, kept by a key that covers all that went into it. Beside each binary is the list of
// files that the compiler and the linker said they read; if one has changed, the entry is stale.
#pragma once

#include <map>

#include "backend/toolchain.hpp"
#include "suite/sources.hpp"

namespace gpubench {

class CompileCache {
 public:
  explicit CompileCache(DeviceInfo device);

  std::string key_of(const Build& build);

  // Nothing, if the entry is missing, stale or damaged.
  std::optional<Artifact> find(const std::string& key);

  // Compiles unless the entry is there. Throws CaseError, or EnvironmentError.
  Artifact get(const Build& build);

 private:
  // A run sees each file as it was when first read, so that it does not mix two versions.
  const SourceScan& first_scan_of(const Build& build);
  const std::string& first_version_of(const std::string& file);
  Artifact compile(const Build& build, const std::string& key);

  DeviceInfo device_;
  std::string run_name_;  // of this object and its forks alone
  std::map<std::string, std::string> fingerprints_;
  std::map<std::string, SourceScan> scans_;
  std::map<std::string, std::string> versions_;
};

// Throws EnvironmentError if a part of the cache that this run needs has gone.
void require_still_cached(const Executable& executable);

}  // namespace gpubench
