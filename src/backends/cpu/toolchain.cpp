// Host variants for the CPU, by the system's C++ compiler.
#include "backend/compiler_driver.hpp"
#include "backends/cpu/cpu.hpp"
#include "suite/sources.hpp"

namespace gpubench::cpu {
namespace {

// The code is compiled for this very processor, and a home folder may be shared with others.
std::string fingerprint(const DeviceInfo& /*device*/) {
  const std::string cpus = try_read_file("/proc/cpuinfo").value_or("");
  const std::size_t features = std::min({cpus.find("flags"), cpus.find("Features"), cpus.size()});
  return file_stamp(find_on_path(host_compiler()).value_or("")) + search_path_settings() +
         cpus.substr(features, cpus.find('\n', features) - features);
}

Compiled compile(const Build& build, const DeviceInfo& /*device*/, const std::string& /*key*/) {
  const auto compiler = find_on_path(host_compiler());
  if (!compiler) {
    fail_for_lack_of_compiler(build, "cannot find the C++ compiler \"" + host_compiler() +
                                         "\"; install g++, or set CXX to one program");
  }
  BuildFolder folder;
  const Words command = Words{*compiler,
                              folder.write("unit.cpp", translation_unit(build)),
                              "-O3",
                              "-march=native",
                              "-fopenmp",
                              "-shared",
                              "-fPIC",
                              "-fvisibility=hidden",
                              linking_options_file(build, folder)} +
                        header_listing_options() + user_options(build);
  Compiled compiled{run_compiler(command, folder), {}};
  compiled.artifact.compiler = fs::canonical(*compiler).filename();
  return compiled;
}

}  // namespace

Backend backend() {
  static constexpr Toolchain toolchain{fingerprint, compile, /*lists_files_read=*/true};
  return {.traits = {.name = "cpu", .hardware = "the CPU (--device cpu)"},
          .timing_variables = {"OMP_NUM_THREADS", "OPENBLAS_CORETYPE"},
          .discover = discover,
          .open = open,
          .check_up = check_up,
          .nominal = nominal,
          .toolchain = &toolchain};
}

}  // namespace gpubench::cpu
