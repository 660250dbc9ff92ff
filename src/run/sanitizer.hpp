// Repeats a case under the device's sanitizer, for the stray reads and races that leave the output
// right.
#pragma once

#include "backend/backend.hpp"
#include "measure/protocol.hpp"

namespace gpubench {

const Sanitizer& sanitizer_of(const DeviceInfo& device);  // throws InputError if it has none

// The opening of the first report, or nothing if every tool is content.
std::optional<std::string> sanitize(const Request& request, const DeviceInfo& device);

// The process that the sanitizer watches: it runs a saved request's subject once.
void replay(const fs::path& request_file, const std::string& device_choice);

}  // namespace gpubench
