// Runs a compiler that is a program, and learns which files it read.
#pragma once

#include "backend/build_folder.hpp"
#include "backend/toolchain.hpp"
#include "support/process.hpp"

namespace gpubench {

// The values of the variables that tell a compiler like g++ where to look.
std::string search_path_settings();

// For such a compiler: makes it list the headers that it reads among its messages.
Words header_listing_options();

// A response file for such a compiler. It makes the linker list what it reads, and the shared
// library find at run time what it was linked against.
std::string linking_options_file(const Build& build, const BuildFolder& folder,
                                 std::vector<fs::path> library_folders = {});

// Runs `command -o FILE`. Throws CaseError, or EnvironmentError if the machine is at fault.
CompilerOutput run_compiler(const Words& command, BuildFolder& folder);

// Of a compiler that is not installed. A built-in variant goes without, as it does without a
// library.
[[noreturn]] void fail_for_lack_of_compiler(const Build& build, const std::string& message);

}  // namespace gpubench
