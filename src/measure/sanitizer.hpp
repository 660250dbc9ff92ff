// Repeats a case under compute-sanitizer, for the stray reads and races that leave the output
// right.
#pragma once

#include "measure/protocol.hpp"
#include "support/files.hpp"

namespace gpubench {

// Throws if this device or machine cannot.
fs::path find_sanitizer(const DeviceInfo& device);

// The opening of the first report, or nothing if every tool is content.
std::optional<std::string> sanitize(const Request& request, const DeviceInfo& device);

// The process that the sanitizer watches: it runs a saved request's subject once.
void replay(const fs::path& request_file, const std::string& device_choice);

}  // namespace gpubench
