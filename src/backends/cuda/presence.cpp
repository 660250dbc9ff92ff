#include "backends/cuda/presence.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "backend/pci.hpp"
#include "support/files.hpp"

namespace gpubench::cuda {
namespace {

constexpr const char* container_remedy =
    "start it with `docker run --gpus all` or `apptainer --nv`; Docker needs the NVIDIA Container "
    "Toolkit";

std::string fault_of_present_gpu(const DriverFacts& facts) {
  if (facts.runtime_version == 0)
    return "this gpubench was built without CUDA; install the CUDA Toolkit and build again";
  if (facts.in_container &&
      (facts.driver_version == 0 || !(facts.has_device_node || facts.is_wsl))) {
    return std::string("this container was started without it; ") + container_remedy;
  }
  if (facts.driver_version == 0) {
    if (facts.is_wsl) return "its driver is off the path; add /usr/lib/wsl/lib to LD_LIBRARY_PATH";
    return facts.has_device_node
               ? "libcuda.so.1 is off the path; add its folder to LD_LIBRARY_PATH, or run ldconfig"
               : "no driver; install NVIDIA's, and restart";
  }
  if (facts.driver_version / 1000 < facts.runtime_version / 1000) {
    return fmt::format(
        "its driver stops at CUDA {} and gpubench was built with {}; upgrade the driver{}, or "
        "build with an older toolkit",
        version_text(facts.driver_version), version_text(facts.runtime_version),
        facts.is_wsl ? " in Windows" : "");
  }
  if (facts.visible_devices)
    return fmt::format("CUDA_VISIBLE_DEVICES=\"{}\" hides it; unset that", *facts.visible_devices);
  if (facts.is_wsl)
    return fmt::format(
        "CUDA says: {}; under WSL2, remove any Linux driver, and use Windows's alone", facts.error);
  return fmt::format(
      "CUDA says: {}; see whether nvidia-smi works, and after a driver update, restart",
      facts.error);
}

}  // namespace

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

DriverFacts facts_from_the_system() {
  std::error_code absent;
  DriverFacts facts;
  facts.on_pci_bus = has_pci_gpu(nvidia_vendor);
  facts.has_device_node = fs::exists("/dev/nvidiactl", absent);
  facts.is_wsl = first_line_of("/proc/sys/kernel/osrelease").find("microsoft") != std::string::npos;
  facts.wsl_has_driver = fs::exists("/usr/lib/wsl/lib/libcuda.so.1", absent);
  facts.in_container =
      fs::exists("/.dockerenv", absent) || fs::exists("/run/.containerenv", absent) ||
      fs::exists("/.singularity.d", absent) || environment_variable("KUBERNETES_SERVICE_HOST");
  if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) facts.visible_devices = visible;
  return facts;
}

std::string why_no_gpu(const DriverFacts& facts) {
  if (facts.has_gpu()) return "this machine has an NVIDIA GPU, but " + fault_of_present_gpu(facts);
  if (facts.is_wsl)
    return "no NVIDIA GPU in WSL2; if Windows has one, install NVIDIA's driver there, not in Linux";
  if (facts.in_container)
    return std::string("no NVIDIA GPU in this container; if the host has one, ") + container_remedy;
  return "no NVIDIA GPU in this machine";
}

}  // namespace gpubench::cuda
