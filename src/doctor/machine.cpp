#include "doctor/machine.hpp"

#include <unistd.h>

#include "compile/cuda/toolkit.hpp"
#include "device/backends.hpp"
#include "measure/bench.hpp"

namespace gpubench {
namespace {

// By the same path as any run.
void run_trial(const std::string& device_choice, Machine& machine) {
  try {
    std::vector<Suite> suites = load_suites("transpose");
    narrow(suites, {{"coalesced"}, {"m=33", "n=65", "TILE=32"}});
    Bench bench(device_choice, 20);
    machine.trial_device = bench.device().id;
    const Plan plan = make_plan(suites, bench.device());
    const auto [record, failed_reference] =
        bench.measure(plan.front(), plan.front().cases.front(), {});
    machine.trial_failure = failed_reference.value_or(record).reason;
  } catch (const EnvironmentError& error) {
    machine.trial_failure = error.what();
  }
}

void look_for_tools(Machine& machine) {
  const auto note = [&](const std::string& name, const std::function<std::string()>& locate) {
    try {
      if (std::string place = locate(); !place.empty()) machine.found[name] = std::move(place);
    } catch (const EnvironmentError&) {
      machine.found.erase(name);
    }
  };
  const auto if_it_loads = [](const std::string& file) { return Library(file) ? file : ""; };
  note("toolkit", [] { return cuda::toolkit_root(); });
  for (const char* library : {"nvrtc", "cublas", "cupti"}) {
    note(library, [&] { return if_it_loads(cuda::toolkit_library(library)); });
  }
  for (const char* program : {"nvcc", "ncu", "nsys", "compute-sanitizer"}) {
    note(program, [&] { return cuda::required_tool(program, ""); });
  }
  note("c++",
       [] { return find_on_path(environment_variable("CXX").value_or("c++")).value_or(""); });
  note("openblas", [&] { return if_it_loads("libopenblas.so.0"); });
}

std::vector<int> capabilities_of(const Library& nvrtc) {
  int count = 0;
  nvrtc.function<int(int*)>("nvrtcGetNumSupportedArchs")(&count);
  std::vector<int> capabilities(count);
  nvrtc.function<int(int*)>("nvrtcGetSupportedArchs")(capabilities.data());
  return capabilities;
}

}  // namespace

Machine examine_machine(const std::string& device_choice) {
  Machine machine;
  run_trial(device_choice, machine);  // first, since it forks, and what follows starts drivers
  machine.driver = cuda::driver_facts();
  for (const Backend& backend : backends()) {
    const Discovery discovery = backend.discover();
    std::ranges::copy(discovery.devices, std::back_inserter(machine.devices));
    if (discovery.devices.empty())
      machine.why_no_devices[std::string(backend.name)] = discovery.why_none;
  }
  look_for_tools(machine);
  if (machine.found.contains("nvrtc"))
    machine.nvrtc_capabilities = capabilities_of(Library(machine.found.at("nvrtc")));
  const std::string parameters = try_read_file("/proc/driver/nvidia/params").value_or("");
  machine.counters_need_root = parameters.find("RmProfilingAdminOnly: 1") != std::string::npos;
  machine.is_root = ::geteuid() == 0;
  return machine;
}

}  // namespace gpubench
