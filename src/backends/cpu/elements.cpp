#include "backends/cpu/elements.hpp"

#include <algorithm>
#include <cstring>

namespace gpubench::cpu {
namespace {

constexpr Index chunk_elements = 1 << 12;

// Every timed run is checked, so these loops set the pace of a run on the CPU. `loop` is compiled
// once more for each of the usual cases, and then has no switch on types or kinds left in it.
template <class Loop>
[[gnu::flatten]] void specialized(Array array, Contents contents, Loop loop) {
  using enum ElementType;
  using Kind = Contents::Kind;
  const auto run_if = [&](ElementType type, Kind kind, ElementType contents_type) {
    if (array.type != type || contents.kind != kind || contents.type != contents_type ||
        contents.perturbation != 0)
      return false;
    const Array& source = contents.source;
    loop(Array{array.allocation, array.offset_bytes, array.count, type},
         Contents{kind,
                  contents_type,
                  contents.bits,
                  contents.low,
                  contents.high,
                  {source.allocation, source.offset_bytes, source.count, contents_type}});
    return true;
  };
  if (!run_if(f32, Kind::uniform, f32) && !run_if(f32, Kind::repeated, f32) &&
      !run_if(f32, Kind::copy, f32) && !run_if(f32, Kind::copy, f64))
    loop(array, contents);
}

bool has_same_bytes(const Array& actual, const Contents& expected, Index first, Index end) {
  const Index bytes = size_of(actual.type);
  return std::memcmp(address_of(actual) + first * bytes,
                     address_of(expected.source) + first * bytes, (end - first) * bytes) == 0;
}

Discrepancy compare_chunk(const Array& actual, const Contents& expected, const Tolerance tolerance,
                          Index first) {
  const Index end = std::min(actual.count, first + chunk_elements);
  Discrepancy found;
  if (is_settled_by_same_bytes(actual, expected, tolerance) &&
      has_same_bytes(actual, expected, first, end))
    return found;
  specialized(actual, expected, [&](const Array& array, const Contents& contents) {
    Discrepancy own;
    for (Index i = first; i < end; ++i) compare_element(array, contents, tolerance, i, own);
    found = own;
  });
  return found;
}

}  // namespace

void fill_elements(const Array& target, const Contents& contents) {
#pragma omp parallel for if (target.count >= worth_threads)
  for (Index first = 0; first < target.count; first += chunk_elements) {
    const Index end = std::min(target.count, first + chunk_elements);
    specialized(target, contents, [=](const Array& array, const Contents& rule) {
      for (Index i = first; i < end; ++i) store(array, i, element_at(rule, i));
    });
  }
}

BinadeCounts binades_in(const Array& array) {
  BinadeCounts total{};
  Bits* counts = total.of;
#pragma omp parallel for reduction(+ : counts[ : nan_binade + 1]) if (array.count >= worth_threads)
  for (Index i = 0; i < array.count; ++i) ++counts[binade_of(decode(array.type, load(array, i)))];
  return total;
}

Discrepancy compare_elements(const Array& actual, const Contents& expected,
                             const Tolerance& tolerance) {
  Discrepancy total;
#pragma omp parallel if (actual.count >= worth_threads)
  {
    Discrepancy own;
#pragma omp for nowait
    for (Index first = 0; first < actual.count; first += chunk_elements)
      merge(own, compare_chunk(actual, expected, tolerance, first));
#pragma omp critical
    merge(total, own);
  }
  return total;
}

}  // namespace gpubench::cpu
