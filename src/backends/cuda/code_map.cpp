#include "backends/cuda/code_map.hpp"

namespace gpubench::cuda {
namespace {

// The low twelve bits of an instruction, as `nvdisasm -hex` shows them for sm_75 to sm_120.
constexpr std::uint16_t opcode_mask = 0xfff;
constexpr std::uint16_t barrier_opcode = 0xb1d;  // BAR
constexpr std::uint16_t call_opcode = 0x944;     // CALL.REL
constexpr std::size_t instruction_bytes = 16;

}  // namespace

CodeMap::CodeMap(const Cubin& cubin) : lines(cubin) {
  for (const std::string& kernel : cubin.kernels()) {
    Landmarks& landmarks = kernels[kernel];
    const std::string_view code = cubin.section(".text." + kernel);
    for (std::size_t offset = 0; offset < code.size(); offset += instruction_bytes) {
      const auto opcode = read_at<std::uint16_t>(code, offset) & opcode_mask;
      if (opcode == barrier_opcode) landmarks.barriers.insert(offset);
      if (opcode == call_opcode) landmarks.calls.insert(offset);
    }
    landmarks.routines = cubin.routines_in(kernel);
  }
}

}  // namespace gpubench::cuda
