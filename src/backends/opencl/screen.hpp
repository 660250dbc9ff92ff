// Checks on the device that a large array holds exactly what it should, as most do. Bringing
// gigabytes to the host for every check would take most of a run's time.
#pragma once

#include "backends/opencl/kernel.hpp"

namespace gpubench::opencl {

class Screen {
 public:
  Screen(const DeviceInfo& info, Device& owner);

  // False may also mean that it cannot tell.
  bool finds_equal(const Array& array, const Contents& expected, const Tolerance& tolerance);

 private:
  Device* owner_;
  std::int64_t threads_;
  Function kernel_;
  Allocation differs_;
};

}  // namespace gpubench::opencl
