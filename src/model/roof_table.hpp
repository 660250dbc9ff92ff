// Every roof that a device may have.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpubench {

struct Roof {
  enum class Kind : std::uint8_t {
    dram,  // the best of the patterns
    dram_pattern,
    cache,
    link,
    arithmetic,
    tensor,
  };
  std::string_view name;  // in suites and run files
  Kind kind;
  std::string_view title;  // in charts
  bool counts_integers = false;

  bool is_compute() const { return kind >= Kind::arithmetic; }
};

inline constexpr auto roof_table = std::to_array<Roof>({
    {"dram", Roof::Kind::dram, "DRAM"},
    {"dram_read", Roof::Kind::dram_pattern, "DRAM read"},
    {"dram_write", Roof::Kind::dram_pattern, "DRAM write"},
    {"dram_copy", Roof::Kind::dram_pattern, "DRAM copy"},
    {"dram_triad", Roof::Kind::dram_pattern, "DRAM triad"},
    {"l1", Roof::Kind::cache, "L1"},
    {"l2", Roof::Kind::cache, "L2"},
    {"l3", Roof::Kind::cache, "L3"},
    {"shared", Roof::Kind::cache, "L1 and shared"},
    {"link_in", Roof::Kind::link, "Host link, in"},
    {"link_out", Roof::Kind::link, "Host link, out"},
    {"link_both", Roof::Kind::link, "Host link, both ways"},
    {"fp64", Roof::Kind::arithmetic, "FP64"},
    {"fp32", Roof::Kind::arithmetic, "FP32"},
    {"fp16", Roof::Kind::arithmetic, "FP16"},
    {"tf32_tensor", Roof::Kind::tensor, "TF32 tensor"},
    {"fp16_tensor", Roof::Kind::tensor, "FP16 tensor"},
    {"bf16_tensor", Roof::Kind::tensor, "BF16 tensor"},
    {"fp8_tensor", Roof::Kind::tensor, "FP8 tensor"},
    {"int8_tensor", Roof::Kind::tensor, "INT8 tensor", true},
});

// Null for any other name, such as one in a later release's run.
inline const Roof* find_roof(std::string_view name) {
  const auto* const found = std::ranges::find(roof_table, name, &Roof::name);
  return found == roof_table.end() ? nullptr : found;
}

inline bool is_roof_of(Roof::Kind kind, std::string_view name) {
  return find_roof(name) != nullptr && find_roof(name)->kind == kind;
}

inline std::vector<std::string> compute_roof_names() {
  std::vector<std::string> names;
  for (const Roof& roof : roof_table) {
    if (roof.is_compute()) names.emplace_back(roof.name);
  }
  return names;
}

}  // namespace gpubench
