#pragma once

#include <string>

namespace gpubench {

// A run that is one of several keeps this as environment["shard"].
struct Shard {
  std::size_t index = 0;  // from 0, as ranks are
  std::size_t count = 1;
};

std::string to_text(Shard shard);  // "0/4"
Shard parse_shard(const std::string& text);

}  // namespace gpubench
