// Clocks, power, and other processes on the GPU, read through NVML. Nothing here changes a setting.
#pragma once

#include "results/record.hpp"
#include "support/library.hpp"

namespace gpubench::cuda {

class Nvml {
 public:
  explicit Nvml(const std::string& uuid);

  // What cannot be read is null; without NVML, that is everything.
  Telemetry read() const;

 private:
  template <class Value, class... Arguments>
  std::optional<Value> query(const char* function, Arguments... arguments) const;

  Library library_{"libnvidia-ml.so.1"};
  void* device_ = nullptr;
};

}  // namespace gpubench::cuda
