// scripts/fuzz.sh runs this. What it finds goes in tests/fuzz/found/, which the tests replay.
#include "readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const gpubench::TemporaryFile file(".json");
  gpubench::replace_file(file.path(), {bytes, size});
  gpubench::feed_readers(file.path());
  return 0;
}
