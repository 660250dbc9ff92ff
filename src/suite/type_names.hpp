// Element types as C, CUDA, OpenCL, NumPy and PyTorch spell them.
#pragma once

#include "model/job.hpp"
#include "suite/document.hpp"

namespace gpubench {

std::optional<ElementType> type_in_c(const std::string& spelling);

// By gpubench's own name. Another spelling is refused with that name.
ElementType parse_type(const std::string& name, const Node& place);

}  // namespace gpubench
