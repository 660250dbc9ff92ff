// OpenCL's compiler is part of the driver, so unlike the others this one needs its device.
#include <fmt/format.h>

#include "backend/build_folder.hpp"
#include "backend/toolchain.hpp"
#include "backends/opencl/opencl.hpp"
#include "backends/opencl/program.hpp"
#include "support/embedded.hpp"

namespace gpubench::opencl {
namespace {

// Not every driver takes quotes.
std::string options_of(const Build& build, BuildFolder& folder) {
  std::string options = "-w -cl-kernel-arg-info -I " + folder.plain(builtin_root() / "include");
  for (const fs::path headers : build.include_folders) options += " -I " + folder.plain(headers);
  for (const std::string& flag : folder.plain(build.flags)) options += ' ' + flag;
  return options;
}

Compiled compile(const Build& build, const DeviceInfo& device, const std::string& key) {
  if (build.is_host) {
    throw CaseError(Status::skipped, "a host variant is for CUDA or the CPU; pass that --device");
  }
  select_device(device);
  // Drivers have caches of their own, and some overlook included files. The key does not.
  const std::string unit = fmt::format("#define GPUBENCH_KEY_{}\n{}", key, translation_unit(build));
  BuildFolder folder;
  try {
    const BuiltProgram program(unit, options_of(build, folder));
    Artifact artifact;
    artifact.parameters = program.parameters_of(build.kernel);
    artifact.symbol = build.kernel;
    artifact.compiler = "opencl " + device.driver;
    return {{program.binary(), "", {}}, artifact};
  } catch (const CaseError& error) {
    const bool wants_fp64 = std::string_view(error.what()).find("fp64") != std::string_view::npos;
    if (wants_fp64 && device_fact<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG) == 0) {
      throw CaseError(Status::skipped, "the kernel uses double, and this device has no FP64");
    }
    throw CaseError(error.status, folder.with_real_paths(error.what()));
  }
}

std::string fingerprint(const DeviceInfo& device) {
  return fmt::format("{}\n{}\n{}\n", device.name, device.architecture, device.driver);
}

// A driver does not show its preprocessor's output, but the language's is that of C.
Preprocessor preprocessor() {
  return {{host_compiler(), "-E", "-x", "c", "-undef", "-D__OPENCL_VERSION__=120", "-Dcl_khr_fp64",
           "-Dkernel=__kernel", "-Dlocal=__local", "-Dglobal=", "-D__global=", "-Dconstant=const",
           "-D__constant=const", "-Drestrict="},
          {}};
}

}  // namespace

Backend backend() {
  static constexpr Toolchain toolchain{fingerprint, compile, /*lists_files_read=*/false};
  return {.traits = {.name = "opencl",
                     .hardware = "an OpenCL device (--device opencl)",
                     .kernel_suffixes = {".cl", ".cu", ".cuh", ".h"}},
          .discover = discover,
          .open = open,
          .check_up = check_up,
          .queues = &queues,
          .toolchain = &toolchain,
          .preprocessor = preprocessor};
}

}  // namespace gpubench::opencl
