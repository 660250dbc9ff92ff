// GPUs as the machine knows them, whatever the state of their drivers.
#pragma once

#include <array>
#include <string>

namespace gpubench {

constexpr unsigned amd_vendor = 0x1002;
constexpr unsigned intel_vendor = 0x8086;
constexpr unsigned nvidia_vendor = 0x10de;

bool has_pci_gpu(unsigned vendor);

// As nvidia-smi writes it. Every back end gives one GPU the same text.
using Uuid = std::array<unsigned char, 16>;
std::string uuid_text(const Uuid& uuid);

}  // namespace gpubench
