// A variant's "flags", with every path in them made relative to the suite.
#pragma once

#include "suite/variant.hpp"

namespace gpubench {

// An @file stands for its words, and -I folders join the variant's others.
void add_flags(const Node& flags, Variant& variant);

}  // namespace gpubench
