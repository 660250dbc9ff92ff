// Shared libraries opened when first needed, so that a missing one costs only its own feature.
#pragma once

#include <dlfcn.h>

#include <string>

#include "support/error.hpp"

// A function of `library` with the type that its header declares. The second macro sees the name
// after the header has renamed it, as cublas_v2.h does.
#define GPUBENCH_FUNCTION(library, name) GPUBENCH_RENAMED_FUNCTION(library, name)
#define GPUBENCH_RENAMED_FUNCTION(library, name) (library).function<decltype(name)>(#name)

namespace gpubench {

// Stays loaded until the process ends: libraries leave threads and exit handlers behind.
class Library {
 public:
  explicit Library(const std::string& file) : handle_(::dlopen(file.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr) error_ = ::dlerror();
  }

  explicit operator bool() const { return handle_ != nullptr; }
  const std::string& error() const { return error_; }

  template <class Function>
  Function* find(const char* name) const {
    return handle_ == nullptr ? nullptr : reinterpret_cast<Function*>(::dlsym(handle_, name));
  }

  template <class Function>
  Function* function(const char* name) const {
    if (auto* found = find<Function>(name)) return found;
    throw EnvironmentError(std::string("a library lacks ") + name + "; install a newer version");
  }

 private:
  void* handle_;
  std::string error_;
};

}  // namespace gpubench
