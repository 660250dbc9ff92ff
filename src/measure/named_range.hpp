// An NVTX range, by which ncu and nsys show and select a case.
#pragma once

#include <string>

#ifdef GPUBENCH_WITH_CUDA
#include <nvtx3/nvToolsExt.h>
#endif

namespace gpubench {

class NamedRange {
 public:
#ifdef GPUBENCH_WITH_CUDA
  explicit NamedRange(const std::string& name) { nvtxRangePushA(name.c_str()); }
  ~NamedRange() { nvtxRangePop(); }
#else
  explicit NamedRange(const std::string& /*name*/) {}
#endif
  NamedRange(const NamedRange&) = delete;
  NamedRange& operator=(const NamedRange&) = delete;
};

}  // namespace gpubench
