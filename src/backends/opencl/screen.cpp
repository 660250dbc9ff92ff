#include "backends/opencl/screen.hpp"

namespace gpubench::opencl {
namespace {

constexpr std::int64_t word_bytes = sizeof(Bits);

bool is_worth_screening(const Array& array) {
  constexpr std::int64_t worthwhile_bytes = 1 << 20;
  constexpr std::int64_t sub_buffer_alignment = 1 << 16;
  return bytes_of(array) >= worthwhile_bytes && bytes_of(array) % word_bytes == 0 &&
         array.offset_bytes % sub_buffer_alignment == 0;
}

}  // namespace

Screen::Screen(const DeviceInfo& info, Device& owner)
    : owner_(&owner),
      threads_(harness_threads(info)),
      kernel_(harness_kernel("gpubench_screen", info), info),
      differs_(owner.allocate(1, Memory::device)) {}

bool Screen::finds_equal(const Array& array, const Contents& expected, const Tolerance& tolerance) {
  const bool is_copy =
      is_settled_by_same_bytes(array, expected, tolerance) && is_worth_screening(expected.source);
  if (!is_worth_screening(array) || (!is_copy && expected.kind != Contents::Kind::repeated))
    return false;
  void* words = address_of(array);
  std::int64_t count = bytes_of(array) / word_bytes;
  void* others = is_copy ? address_of(expected.source) : nullptr;
  Bits pattern = expected.bits * (~Bits{0} / all_ones(array.type));  // the element, over and over
  const Array flag{differs_.get(), 0, 1, ElementType::u8};
  void* differs = address_of(flag);
  std::array<void*, 5> arguments = {static_cast<void*>(&words), &count, static_cast<void*>(&others),
                                    &pattern, static_cast<void*>(&differs)};
  owner_->fill(flag, repeated_contents(flag.type, 0));
  kernel_.launch({{(count + threads_ - 1) / threads_, 1, 1}, {threads_, 1, 1}}, arguments.data(),
                 owner_->queue());
  unsigned char answer = 1;
  owner_->copy({&answer, 0, 1, flag.type}, flag);
  return answer == 0;
}

}  // namespace gpubench::opencl
