// What `gpubench doctor` says of one thing, and of one back end.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "support/json.hpp"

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

struct Checkup {
  std::vector<Finding> findings;
  Json facts;  // from which they follow, for a bug report
};

// Of a program or library. `place` is empty if it is missing.
inline Finding finding_on_part(const std::string& name, const std::string& place,
                               const std::string& remedy, Health if_missing = Health::note) {
  if (place.empty()) return {name, if_missing, "not found: " + remedy};
  return {name, Health::ok, place};
}

}  // namespace gpubench
