// What is amiss on a machine, and what to do about it. Pure reasoning on its description.
#pragma once

#include <array>
#include <cstdint>

#include "doctor/machine.hpp"

namespace gpubench {

// A note costs one feature; a fault stops the device from being measured.
enum class Health : std::uint8_t { ok, note, fault };
constexpr auto names_of(Health /*tag*/) { return std::array{"ok", "note", "fault"}; }

struct Finding {
  std::string topic;
  Health health = Health::ok;
  std::string text;
  GPUBENCH_FIELDS(topic, health, text)
};

std::vector<Finding> findings_on(const Machine& machine);

}  // namespace gpubench
