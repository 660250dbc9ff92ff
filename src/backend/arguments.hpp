// Holds a suite's "args" against a kernel's real parameters, and turns them into bytes.
#pragma once

#include <functional>
#include <span>

#include "backend/artifact.hpp"

namespace gpubench {

using ArrayNamed = std::function<Array(const std::string& buffer)>;

// One string of bytes for each parameter. Throws InputError if the two do not agree.
std::vector<std::string> pack_arguments(const Launch& launch, const Artifact& kernel,
                                        const ArrayNamed& array_named);

// The same checks, and those of "constants", without any memory behind the buffers.
void check_arguments(const Executable& executable, std::span<const Buffer> buffers);

// The mangled symbol that a user means by `name`. Throws InputError.
std::string find_symbol(std::string_view kind, const std::string& name,
                        std::span<const std::string> symbols);

}  // namespace gpubench
