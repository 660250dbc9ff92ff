// Times work by its commands' profiling events, and an empty kernel in the same way beside it.
#pragma once

#include "backends/opencl/kernel.hpp"

namespace gpubench::opencl {

class Timer {
 public:
  Timer(const DeviceInfo& info, Device& owner);

  Spans time(const TimedWork& work, int count);

 private:
  void launch_one_thread(Function& kernel);
  void flush(const AccessPattern& pattern);
  void set_stage(const TimedWork& work);

  Device* owner_;
  Function flush_;
  Function wait_;
  Function empty_;
  std::int64_t threads_;
  std::int64_t bytes_;
  bool is_gpu_;
  Allocation zeros_;
};

}  // namespace gpubench::opencl
