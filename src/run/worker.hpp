// The process that touches the device. It is separate because after an illegal address CUDA is of
// no further use to a process, and because a kernel that hangs can only be killed with one.
#pragma once

#include "support/channel.hpp"

namespace gpubench {

// Serves a supervisor until it hangs up.
void serve(const Channel& supervisor, const std::string& device_choice);

}  // namespace gpubench
