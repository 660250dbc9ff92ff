// All that one back end provides, and how devices are found and opened. Only the worker and `list`
// do that, since it starts the GPU's driver.
#pragma once

#include "backend/device.hpp"
#include "model/backend_traits.hpp"
#include "support/process.hpp"

namespace gpubench {

struct Checkup;
struct Queues;
struct Toolchain;

struct Discovery {
  std::vector<DeviceInfo> devices;
  std::string why_none;  // with the remedy
  bool broken = false;   // the machine has such a device, but it cannot be used
};

// How `gpubench init` reads a language.
struct Preprocessor {
  Words command;         // takes -I, -D, -o and a file
  fs::path own_headers;  // where the compiler's are, if not among the system's
};

// The vendor's tools, which wrap a program. Each throws EnvironmentError if it cannot work.
struct Sanitizer {
  fs::path (*find)();
  // The opening of the first report, or nothing if there is none.
  std::optional<std::string> (*watch)(const Words& program);
};
struct Profiler {
  std::string report_suffix;
  std::string viewer;
  // Returns the tool's output. `options` are the user's.
  std::string (*watch)(const Words& program, const Words& options, const fs::path& report);
};

// What a back end lacks is null.
struct Backend {
  BackendTraits traits;
  std::vector<const char*> timing_variables;  // of the environment; a run notes them
  std::vector<const char*> tool_variables;    // which its profilers and sanitizers set

  Discovery (*discover)();
  std::unique_ptr<Device> (*open)(const DeviceInfo& info);
  Checkup (*check_up)(const Discovery& discovery);
  // Nothing for another back end's architecture. Null if it can only compile on its device.
  std::optional<DeviceInfo> (*nominal)(const std::string& architecture) = nullptr;
  const Queues* queues = nullptr;

  const Toolchain* toolchain = nullptr;
  Preprocessor (*preprocessor)() = nullptr;
  std::string (*disassemble)(const Artifact& artifact) = nullptr;
  std::optional<Sanitizer> sanitizer;
  std::optional<Profiler> profiler;
};

// In the order of backend_traits(), and defined beside it.
std::span<const Backend> backends();
const Backend& backend_named(std::string_view name);  // throws InputError

// Takes what --device does. Given "", it picks the first GPU, or the CPU where there is no GPU.
DeviceInfo choose_device(const std::string& choice);
std::unique_ptr<Device> open_device(const DeviceInfo& info);

// A device to plan and compile for, which need not be there: "sm_90a", or "cpu".
DeviceInfo nominal_device(const std::string& architecture);
std::string default_architecture();

// Under a profiler or a sanitizer, times mean nothing and any step may take minutes.
bool under_profiler();

}  // namespace gpubench
