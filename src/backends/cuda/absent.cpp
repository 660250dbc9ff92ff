// The CUDA back end of a build without the toolkit.
#include "backend/queues.hpp"
#include "backends/cuda/cuda.hpp"
#include "backends/cuda/presence.hpp"

namespace gpubench::cuda {

const Queues queues{};

DriverFacts driver_facts() { return facts_from_the_system(); }

Discovery discover() {
  const DriverFacts facts = driver_facts();
  return {{}, why_no_gpu(facts), facts.has_gpu()};
}

std::unique_ptr<Device> open(const DeviceInfo& /*info*/) {
  throw EnvironmentError(discover().why_none);
}

}  // namespace gpubench::cuda
