// Whether the machine has an NVIDIA GPU, and why CUDA does not see it.
#pragma once

#include <optional>
#include <string>

#include "support/reflection.hpp"

namespace gpubench::cuda {

struct DriverFacts {
  bool on_pci_bus = false;
  bool has_device_node = false;
  bool is_wsl = false;
  bool wsl_has_driver = false;
  bool in_container = false;
  std::optional<std::string> visible_devices;
  int driver_version = 0;   // of CUDA: 13000 for 13.0; 0 without libcuda
  int runtime_version = 0;  // what gpubench was built with; 0 without CUDA
  std::string error;        // CUDA's own words, if it finds no device
  GPUBENCH_FIELDS(on_pci_bus, has_device_node, is_wsl, wsl_has_driver, in_container,
                  visible_devices, driver_version, runtime_version, error)

  bool has_gpu() const { return on_pci_bus || has_device_node || wsl_has_driver; }
};

DriverFacts facts_from_the_system();  // all but the last three, without calling CUDA
DriverFacts driver_facts();           // starts the driver

// With the remedy. For when CUDA has found no device.
std::string why_no_gpu(const DriverFacts& facts);

std::string version_text(int version);

}  // namespace gpubench::cuda
