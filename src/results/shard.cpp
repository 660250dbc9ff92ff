#include "results/shard.hpp"

#include <fmt/format.h>

#include <regex>

#include "support/error.hpp"

namespace gpubench {

std::string to_text(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

Shard parse_shard(const std::string& text) {
  std::smatch match;
  if (std::regex_match(text, match, std::regex(R"((\d{1,6})/(\d{1,6}))"))) {
    const Shard shard{std::stoul(match[1]), std::stoul(match[2])};
    if (shard.index < shard.count) return shard;
  }
  throw InputError(
      fmt::format("the shard \"{}\" is not I/N with I from 0 to N - 1, as in 0/4", text));
}

}  // namespace gpubench
