// The CUDA back end of a build without the toolkit.
#include "device/cuda/cuda.hpp"

namespace gpubench::cuda {

Discovery discover() {
  return {{},
          "this gpubench was built without CUDA; install the CUDA Toolkit and build again",
          machine_has_gpu()};
}

std::unique_ptr<Device> open(const DeviceInfo& /*info*/) {
  throw EnvironmentError(discover().why_none);
}

}  // namespace gpubench::cuda
