// Writes a first suite for some kernels: what their declarations settle, and marks for the rest.
#pragma once

#include <span>

#include "suite/kernel_scan.hpp"

namespace gpubench {

// Paths are as the suite will hold them. Kernels with the same parameters become variants of one
// problem.
std::string draft_suite(std::span<const FoundKernel> kernels, const std::string& source,
                        const std::vector<std::string>& include_folders);

}  // namespace gpubench
