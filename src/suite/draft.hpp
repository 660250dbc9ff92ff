// Writes a first suite for some kernels: what their declarations settle, and marks for the rest.
#pragma once

#include <map>
#include <span>

#include "suite/kernel_scan.hpp"

namespace gpubench {

// How to compile them. Paths are as the suite will hold them.
struct DraftSource {
  std::string file;
  std::vector<std::string> include_folders;
  std::map<std::string, std::string> macros;
};

// Kernels with the same parameters become variants of one problem.
std::string draft_suite(std::span<const FoundKernel> kernels, const DraftSource& source);

}  // namespace gpubench
