// Which back ends a variant is for.
#pragma once

#include "suite/variant.hpp"

namespace gpubench {

// One copy for each back end that the entry's "device" names; without that key, the variant as
// its files place it.
std::vector<Variant> place(const Variant& variant, const Node& node);

}  // namespace gpubench
