// The files that a build could read, found without a compiler. A compiler tells only what it did
// read, and only afterwards; this also sees a header or a library that has since appeared.
#pragma once

#include "model/job.hpp"
#include "support/files.hpp"

namespace gpubench {

struct SourceScan {
  std::string digest;  // of the source, every header that it names, and the libraries in its flags
  bool has_computed_include = false;  // as in `#include MACRO`, which may read any other file
};
// Follows each #include, taken or not. The compilers' own headers are left to the toolchain.
SourceScan scan_sources(const Build& build);

// Those of `names` that none of the same files has.
std::vector<std::string> absent_from_sources(const Build& build, std::vector<std::string> names);

// Changes whenever the file does: a digest, or for a large or an installed file its stamp.
std::string version_of(const fs::path& file);

// A file's path, size and date: it tells versions apart without reading or running anything.
std::string file_stamp(const fs::path& file);

// The file or folder that a flag names, as in "-L/opt/lib", as far as it exists. Empty if none.
std::string path_in(const std::string& flag);

}  // namespace gpubench
