#include "device/cuda/cuda.hpp"
#include "support/files.hpp"

namespace gpubench::cuda {

bool machine_has_gpu() {
  if (fs::exists("/dev/nvidiactl") || fs::exists("/usr/lib/wsl/lib/libcuda.so.1")) return true;
  std::error_code no_pci_bus;
  return std::ranges::any_of(
      fs::directory_iterator("/sys/bus/pci/devices", no_pci_bus), [](const auto& entry) {
        constexpr std::string_view nvidia = "0x10de";
        constexpr std::string_view display_controller = "0x03";
        return first_line_of(entry.path() / "vendor") == nvidia &&
               first_line_of(entry.path() / "class").starts_with(display_controller);
      });
}

}  // namespace gpubench::cuda
