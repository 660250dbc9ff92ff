// Times work by its commands' profiling events, and an empty kernel in the same way beside it.
#pragma once

#include "device/opencl/kernel.hpp"

namespace gpubench::opencl {

class Timer {
 public:
  Timer(const DeviceInfo& info, Device& owner);

  Spans time(const TimedWork& work, int count);

 private:
  void launch(Function& kernel, const Geometry& geometry);
  void set_stage(CacheState cache);

  Device* owner_;
  Function flush_;
  Function wait_;
  Function empty_;
  Geometry flush_geometry_;
  Allocation zeros_;
};

}  // namespace gpubench::opencl
