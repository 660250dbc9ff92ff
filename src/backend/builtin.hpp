// Host variants that are part of the executable. A suite names one as "builtin:NAME".
#pragma once

#include <gpubench/variant.hpp>

namespace gpubench {

using Prepare = Work (*)(const Case&);

// Define one at namespace scope, beside the variant.
struct Builtin {
  Builtin(const char* name, Prepare prepare) noexcept { registry()[name] = prepare; }

  static std::map<std::string, Prepare>& registry() {
    static std::map<std::string, Prepare> all;
    return all;
  }
};

}  // namespace gpubench
