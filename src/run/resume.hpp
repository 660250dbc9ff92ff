// Going on with a run that was cut short.
#pragma once

#include "results/run.hpp"
#include "suite/plan.hpp"

namespace gpubench {

// Of all the code and data that the suites name, wherever it lies.
std::string digest_of_inputs(std::span<const Suite> suites);

// These throw InputError: records made in other ways must not end up in one run.
void require_same_job(const Run& earlier, const Run& now);
void require_same_device(const DeviceInfo& earlier, const DeviceInfo& now);

// Leaves the cases that `device` has yet to run. A race that has no winner starts again.
void drop_finished(Plan& plan, const Run& earlier, std::size_t device);

}  // namespace gpubench
