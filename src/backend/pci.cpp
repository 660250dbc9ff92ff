#include "backend/pci.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/files.hpp"

namespace gpubench {

bool has_pci_gpu(unsigned vendor) {
  std::error_code no_pci_bus;
  return std::ranges::any_of(
      fs::directory_iterator("/sys/bus/pci/devices", no_pci_bus), [&](const auto& entry) {
        constexpr std::string_view display_controller = "0x03";
        return first_line_of(entry.path() / "vendor") == fmt::format("{:#06x}", vendor) &&
               first_line_of(entry.path() / "class").starts_with(display_controller);
      });
}

std::string uuid_text(const Uuid& uuid) {
  const auto part = [&](int from, int to) {
    return fmt::format("{:02x}", fmt::join(uuid.begin() + from, uuid.begin() + to, ""));
  };
  return fmt::format("GPU-{}-{}-{}-{}-{}", part(0, 4), part(4, 6), part(6, 8), part(8, 10),
                     part(10, 16));
}

}  // namespace gpubench
