#pragma once

#include <string>

namespace gpubench {

// Throws InputError for what a JSON parser rejects, and for what it would let pass in silence: a
// repeated key, an unfilled mark, absurd nesting.
void check_syntax(const std::string& text, const std::string& label);

}  // namespace gpubench
