// The CUDA Toolkit on the machine that runs gpubench, which need not be the one that built it.
#pragma once

#include "support/files.hpp"
#include "support/library.hpp"

namespace gpubench::cuda {

// The first of $CUDA_HOME, $CUDA_PATH, the nvcc on PATH, the toolkit that gpubench was built with
// and /usr/local/cuda that has the headers. Throws EnvironmentError.
const fs::path& toolkit_root();

fs::path toolkit_program(const std::string& name);

// A tool on PATH, or else in the toolkit. Throws EnvironmentError, naming the package that has it.
fs::path required_tool(const std::string& name, std::string_view package);

// The toolkit's copy of a library, such as "nvrtc"; else its bare name, for the loader to find.
fs::path toolkit_library(const std::string& name);

// Opens one that later opens `companion` by its bare name, which the loader may not know. So the
// copy beside it is loaded first.
Library open_with_companion(const std::string& name, const std::string& companion);

}  // namespace gpubench::cuda
