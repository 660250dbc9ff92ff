// Several devices at once, each under a process of its own.
#pragma once

#include "run/device_run.hpp"

namespace gpubench {

// Every GPU once, by its best back end; or the CPU, where there is none.
std::vector<std::string> all_gpus();

// As choose_device does, but without starting a driver in this process.
DeviceInfo look_up_device(const std::string& choice);

// The events happen in this process.
void run_on_devices(const Assignment& assignment, std::span<const std::string> device_choices,
                    const Events& events);

}  // namespace gpubench
