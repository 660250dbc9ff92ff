#include "backends/cuda/line_profiler.hpp"

#include "backends/cuda/cupti.hpp"

#ifdef GPUBENCH_WITH_CUPTI
#include <cupti_callbacks.h>
#include <cupti_pcsampling.h>

#include <mutex>

#include "backends/cuda/api.hpp"
#include "backends/cuda/pc_sampling.hpp"
#include "backends/cuda/range_profiler.hpp"
#include "backends/cuda/sass_metrics.hpp"
#include "backends/cuda/source_lines.hpp"

namespace gpubench::cuda {
namespace {

struct LoadedModules {
  std::mutex mutex;  // a variant may load them from any thread
  CodeMaps maps;
};

void keep_code_map(void* modules, CUpti_CallbackDomain /*domain*/, CUpti_CallbackId /*id*/,
                   const void* data) {
  const auto* module = static_cast<const CUpti_ModuleResourceData*>(
      static_cast<const CUpti_ResourceData*>(data)->resourceDescriptor);
  try {
    const Cubin cubin({module->pCubin, module->cubinSize});
    if (cubin.section(".debug_line").empty()) return;
    const auto crc = CUPTI_PC_CALL(cuptiGetCubinCrc, CUpti_GetCubinCrcParams,
                                   .cubinSize = module->cubinSize, .cubin = module->pCubin)
                         .cubinCrc;
    auto& [mutex, maps] = *static_cast<LoadedModules*>(modules);
    const std::scoped_lock lock(mutex);
    maps.try_emplace(static_cast<std::uint32_t>(crc), cubin);
  } catch (const std::exception&) {
    return;  // nothing may be thrown through the driver; its code is shown by function
  }
}

LoadedModules& loaded_modules() {
  static LoadedModules* const modules = [] {
    auto watched = std::make_unique<LoadedModules>();
    CUpti_SubscriberHandle subscriber = nullptr;
    check(GPUBENCH_FUNCTION(cupti(), cuptiSubscribe)(&subscriber, keep_code_map, watched.get()));
    check(GPUBENCH_FUNCTION(cupti(), cuptiEnableCallback)(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE,
                                                          CUPTI_CBID_RESOURCE_MODULE_LOADED));
    return watched.release();  // CUPTI may call until the process ends
  }();
  return *modules;
}

}  // namespace

void watch_modules() { loaded_modules(); }

std::vector<SourceLine> profile_lines(const std::function<void()>& queue_stage,
                                      const std::function<void()>& queue_run, double cycles) {
  LoadedModules& modules = loaded_modules();
  chip_name();
  release_counters();
  InstructionProfile stalls = sample_stalls(
      [&] {
        queue_stage();
        queue_run();
      },
      cycles);
  queue_stage();
  check(cudaDeviceSynchronize());
  const InstructionProfile counts = count_instructions(sass_metrics_for_lines(), [&] {
    queue_run();
    check(cudaDeviceSynchronize());
  });
  const std::scoped_lock lock(modules.mutex);
  return source_lines_of(std::move(stalls), counts, modules.maps);
}

}  // namespace gpubench::cuda

#else

namespace gpubench::cuda {

void watch_modules() { fail_for_lack_of_cupti(); }

std::vector<SourceLine> profile_lines(const std::function<void()>& /*queue_stage*/,
                                      const std::function<void()>& /*queue_run*/,
                                      double /*cycles*/) {
  fail_for_lack_of_cupti();
}

}  // namespace gpubench::cuda

#endif
