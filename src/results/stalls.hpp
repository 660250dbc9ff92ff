// Why a warp does not issue, by NVIDIA's names for it.
#pragma once

#include <algorithm>
#include <string_view>

#include "results/source_line.hpp"

namespace gpubench {

struct Stall {
  std::string_view reason;
  Cause cause;
  std::string_view meaning;  // completes "warps spend their time ..."
};

inline Stall stall_named(std::string_view reason) {
  using enum Cause;
  static constexpr auto stalls = std::to_array<Stall>({
      {"long_scoreboard", global_memory, "waiting for global memory; load earlier, or wider"},
      {"lg_throttle", global_memory, "queueing for global accesses; make them wider"},
      {"tex_throttle", global_memory, "queueing for the texture units"},
      {"drain", global_memory, "waiting for stores to finish"},
      {"membar", global_memory, "waiting at memory fences"},
      {"short_scoreboard", shared_memory, "waiting for shared memory; load earlier"},
      {"mio_throttle", shared_memory, "queueing for shared memory; make its accesses wider"},
      {"barrier", barriers, "waiting at barriers"},
      {"sleeping", barriers, "asleep, as when they wait at an asynchronous barrier"},
      {"gmma", arithmetic, "waiting for the tensor cores"},
      {"warpgroup_arrive", arithmetic, "waiting for the tensor cores"},
      {"math_pipe_throttle", arithmetic, "queueing for the arithmetic units"},
      {"wait", arithmetic, "waiting on dependent instructions"},
      {"no_instruction", instruction_fetch, "waiting for instructions; unroll less"},
      {"no_instructions", instruction_fetch, "waiting for instructions; unroll less"},
      {"imc_miss", instruction_fetch, "waiting for constants and arguments"},
  });
  const auto* const known = std::ranges::find(stalls, reason, &Stall::reason);
  return known != stalls.end() ? *known : Stall{reason, arithmetic, "issuing instructions"};
}

}  // namespace gpubench
