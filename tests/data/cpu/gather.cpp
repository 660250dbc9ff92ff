// picked[i] = table[index[i]], for elements of any width, and hits[index[i]] += 1.
#include <cstring>
#include <gpubench/variant.hpp>

gpubench::Work prepare(const gpubench::Case& c) {
  return [table = c.buffer<const char>("table"), index = c.buffer<const int>("index"),
          picked = c.buffer<char>("picked"), hits = c.buffer<int>("hits"), n = c.count("index"),
          bytes = c.integer("bytes")] {
    for (std::int64_t i = 0; i < n; ++i) {
      std::memcpy(picked + i * bytes, table + index[i] * bytes, bytes);
      ++hits[index[i]];
    }
  };
}
GPUBENCH_CPU_VARIANT(prepare)
