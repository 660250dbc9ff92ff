// Keeps the cache within its size.
#pragma once

#include <cstdint>

namespace gpubench {

// $GPUBENCH_CACHE_MIB, or 1 GiB. Throws InputError if that is not a number.
std::uintmax_t cache_limit_bytes();

// Removes what was used longest ago until the rest fits, and whatever an interrupted compilation
// left behind.
void trim_cache(std::uintmax_t limit_bytes);

}  // namespace gpubench
