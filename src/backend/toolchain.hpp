// What a back end provides to turn a Build into machine code. It needs an architecture, not a
// device, unless the compiler is part of the driver.
#pragma once

#include "backend/artifact.hpp"
#include "model/device_info.hpp"
#include "support/files.hpp"

namespace gpubench {

struct CompilerOutput {
  std::string binary;
  std::string log;
  std::vector<std::string> files_read;  // as the compiler and the linker list them
};

struct Compiled {
  CompilerOutput output;
  Artifact artifact;  // the cache adds `file` and `checksum`
};

struct Toolchain {
  // Changes whenever the same build could come out differently: compilers, headers, target.
  std::string (*fingerprint)(const DeviceInfo& device);
  // Throws CaseError with the compiler's own words. `key` differs for any two builds that do.
  Compiled (*compile)(const Build& build, const DeviceInfo& device, const std::string& key);
  bool lists_files_read;
};

std::string include_line(const fs::path& file);

// Defines the build's macros, then includes its source. Unlike -D, this keeps a knob called `T`
// out of the headers that the compiler includes by itself.
std::string translation_unit(const Build& build, std::string_view epilogue = "");

// A line to add to a compile error, or nothing.
std::string advice_on_macros(const Build& build);

// The language standard unless the build names one, then its include folders and flags.
std::vector<std::string> user_options(const Build& build);

}  // namespace gpubench
