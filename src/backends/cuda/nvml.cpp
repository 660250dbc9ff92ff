// Some toolkits lack nvml.h, so the few signatures and constants needed are spelled out here.
#include "backends/cuda/nvml.hpp"

namespace gpubench::cuda {
namespace {

constexpr int success = 0;            // NVML_SUCCESS
constexpr int insufficient_size = 7;  // NVML_ERROR_INSUFFICIENT_SIZE
constexpr int sm_clock = 1;           // NVML_CLOCK_SM
constexpr int memory_clock = 2;       // NVML_CLOCK_MEM
constexpr int gpu_die = 0;            // NVML_TEMPERATURE_GPU

// Of the nvmlClocksEventReason bits, those that slow a busy GPU against its owner's will.
constexpr std::array<std::pair<unsigned long long, const char*>, 5> throttles = {{
    {0x04, "power_cap"},
    {0x08, "hardware_slowdown"},
    {0x20, "thermal"},
    {0x40, "hardware_thermal"},
    {0x80, "power_brake"},
}};

}  // namespace

Nvml::Nvml(const std::string& uuid) {
  auto* initialise = library_.find<int()>("nvmlInit_v2");
  auto* by_uuid = library_.find<int(const char*, void**)>("nvmlDeviceGetHandleByUUID");
  if (initialise == nullptr || by_uuid == nullptr || initialise() != success) return;
  if (by_uuid(uuid.c_str(), &device_) != success) device_ = nullptr;
}

template <class Value, class... Arguments>
std::optional<Value> Nvml::query(const char* function, Arguments... arguments) const {
  auto* call = library_.find<int(void*, Arguments..., Value*)>(function);
  Value value{};
  if (call == nullptr || call(device_, arguments..., &value) != success) return std::nullopt;
  return value;
}

Telemetry Nvml::read() const {
  Telemetry now;
  if (device_ == nullptr) return now;
  now.sm_clock_mhz = query<unsigned>("nvmlDeviceGetClockInfo", sm_clock);
  if (const auto bits = query<unsigned long long>("nvmlDeviceGetCurrentClocksThrottleReasons")) {
    auto& reasons = now.throttle_reasons.emplace();
    for (const auto& [bit, name] : throttles) {
      if ((*bits & bit) != 0) reasons.emplace_back(name);
    }
  }
  now.memory_clock_mhz = query<unsigned>("nvmlDeviceGetClockInfo", memory_clock);
  if (const auto milliwatts = query<unsigned>("nvmlDeviceGetPowerUsage"))
    now.power_w = *milliwatts / 1e3;
  now.temperature_c = query<unsigned>("nvmlDeviceGetTemperature", gpu_die);

  // Given no room, it reports the count. In a container the process numbers are the host's, so
  // this process cannot be picked out; it is one of them.
  auto* processes =
      library_.find<int(void*, unsigned*, void*)>("nvmlDeviceGetComputeRunningProcesses_v3");
  unsigned count = 0;
  if (processes != nullptr && processes(device_, &count, nullptr) == insufficient_size) {
    now.other_processes = static_cast<int>(count) - 1;
  }
  return now;
}

}  // namespace gpubench::cuda
