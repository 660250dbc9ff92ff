// From a planned case to its machine code; the part of measuring that `check` does too.
#pragma once

#include "backend/compile_queue.hpp"
#include "suite/plan.hpp"

namespace gpubench {

// Queues the case's code, unless the case is already known to be skipped.
void compile_ahead(const Workload& workload, const Configuration& configuration,
                   const DeviceInfo& device, CompileQueue& compiler);

// Throws CaseError if the case is skipped or does not compile, and InputError if its arguments do
// not suit its kernel.
Executable compiled(const Workload& workload, const Configuration& configuration,
                    const DeviceInfo& device, CompileQueue& compiler);

}  // namespace gpubench
