#include "backends/cuda/cuda.hpp"
#include "backends/cuda/toolkit.hpp"
#include "backends/cuda/tools.hpp"

namespace gpubench::cuda {
namespace {

Preprocessor preprocessor() {
  return {{required_tool("nvcc", "cuda-nvcc"), "-E", "-std=c++20", "-x", "cu"},
          fs::canonical(toolkit_root())};
}

}  // namespace

extern const Toolchain toolchain;

Backend backend() {
  return {.traits = {.name = "cuda",
                     .hardware = "a CUDA GPU",
                     .kernel_suffixes = {".cu", ".cuh", ".h", ".hpp", ".ptx", ".cubin"},
                     .host_suffix = ".cu"},
          .timing_variables = {"CUDA_LAUNCH_BLOCKING", "CUDA_MODULE_LOADING",
                               "CUDA_DEVICE_MAX_CONNECTIONS", "NVIDIA_TF32_OVERRIDE"},
          .tool_variables = {"NV_COMPUTE_PROFILER_PERFWORKS_DIR", "NSYS_PROFILING_SESSION_ID",
                             "NV_SANITIZER_INJECTION_PORT_BASE", "CUDA_INJECTION64_PATH"},
          .discover = discover,
          .open = open,
          .check_up = check_up,
          .nominal = nominal,
          .queues = &queues,
#ifdef GPUBENCH_WITH_CUDA
          .toolchain = &toolchain,
#endif
          .preprocessor = preprocessor,
          .disassemble = disassemble,
          .sanitizer = Sanitizer{find_sanitizer, sanitize},
          .profiler = Profiler{".ncu-rep", "ncu-ui", profile}};
}

}  // namespace gpubench::cuda
