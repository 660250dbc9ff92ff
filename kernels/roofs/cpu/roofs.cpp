// The CPU's roofs, on every core and with the widest SIMD that it has. Highway compiles this file
// once for each instruction set.
#include <hwy/cache_control.h>
#include <omp.h>

#include "backend/builtin.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "roofs/cpu/roofs.cpp"
#include <hwy/foreach_target.h>
// Must follow the above.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gpubench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> floats;
constexpr auto lanes = static_cast<std::int64_t>(hn::MaxLanes(floats));

// Enough independent chains to hide the latency of two FMA pipes, and few enough for 16 registers.
constexpr int chain_count = 12;

// The calling thread's share of n floats, in whole pages. Each thread always gets the same one.
struct Share {
  explicit Share(std::int64_t n)
      : first(edge(n, omp_get_thread_num())), last(edge(n, omp_get_thread_num() + 1)) {}
  static std::int64_t edge(std::int64_t n, int thread) {
    return n / 1024 * thread / omp_get_num_threads() * 1024;
  }
  std::int64_t first;
  std::int64_t last;
};

template <class Tag, std::size_t Count>
void keep_alive(Tag tag, hn::Vec<Tag> (&values)[Count]) {
  for (std::size_t i = 1; i < Count; ++i) values[0] = hn::Add(values[0], values[i]);
  [[maybe_unused]] const volatile auto sink = hn::GetLane(hn::SumOfLanes(tag, values[0]));
}

void read_share(const float* x, Share share, std::int64_t passes) {
  constexpr int ways = 8;
  hn::Vec<decltype(floats)> mixed[ways];
  for (auto& one : mixed) one = hn::Zero(floats);
  for (std::int64_t pass = 0; pass < passes; ++pass) {
    for (std::int64_t i = share.first; i < share.last; i += ways * lanes) {
      for (int way = 0; way < ways; ++way)
        mixed[way] = hn::Or(mixed[way], hn::Load(floats, x + i + way * lanes));
    }
  }
  keep_alive(floats, mixed);
}

Work prepare_read(const Case& c) {
  return [x = c.buffer<const float>("x"), n = c.integer("n"), passes = c.integer("passes")] {
#pragma omp parallel
    read_share(x, Share(n), passes);
  };
}

// Write, copy and triad differ in how many arrays they read. Stores that bypass the cache spare it
// from reading each line before it is overwritten.
template <int Inputs, bool PastCache>
void write_share(const float* x, const float* y, float* z, Share share) {
  const auto three = hn::Set(floats, 3);
  for (std::int64_t i = share.first; i < share.last; i += lanes) {
    auto value = three;
    if constexpr (Inputs >= 1) value = hn::Load(floats, x + i);
    if constexpr (Inputs == 1) value = hn::Neg(value);  // or one in place would be left out
    if constexpr (Inputs == 2) value = hn::MulAdd(three, hn::Load(floats, y + i), value);
    if constexpr (PastCache) {
      hn::Stream(value, floats, z + i);
    } else {
      hn::Store(value, floats, z + i);
    }
  }
  if constexpr (PastCache) hwy::FlushStream();
}

template <int Inputs>
Work prepare_writing(const Case& c) {
  const float* x = Inputs >= 1 ? c.buffer<const float>("x") : nullptr;
  const float* y = Inputs == 2 ? c.buffer<const float>("y") : nullptr;
  return [x, y, z = c.buffer<float>("z"), n = c.integer("n")] {
#pragma omp parallel
    write_share<Inputs, true>(x, y, z, Share(n));
  };
}

// As ../stream.cu.
Work prepare_stream(const Case& c) {
  constexpr std::array cached = {write_share<0, false>, write_share<1, false>,
                                 write_share<2, false>};
  constexpr std::array bypassing = {write_share<0, true>, write_share<1, true>,
                                    write_share<2, true>};
  const std::int64_t n = c.integer("n");
  const bool has_input = c.integer("inputs") > 0;
  const bool updates = c.integer("updated") > 0;
  const float* x = c.buffer<const float>("x");
  auto* y = c.buffer<float>("y");
  const auto move = [n, only_reads = !updates && c.integer("outputs") == 0,
                     write = (c.integer("past_cache") > 0 ? bypassing : cached)
                                 .at(c.integer("inputs") + c.integer("updated")),
                     first = has_input ? x : y, second = updates ? y : x + c.count("x") / 2,
                     target = updates ? y : c.buffer<float>("z")] {
    only_reads ? read_share(first, Share(n), 1) : write(first, second, target, Share(n));
  };
  if (c.integer("every_core") == 0) return move;
  return [move] {
#pragma omp parallel
    move();
  };
}

template <class T>
void fma_chains(const T* x, std::int64_t fmas) {
  const hn::ScalableTag<T> tag;
  const auto factor = hn::Set(tag, x[0]);
  const auto term = hn::Set(tag, x[1]);
  hn::Vec<decltype(tag)> chains[chain_count];
  for (int i = 0; i < chain_count; ++i) chains[i] = hn::Set(tag, x[2 + i]);
  for (std::int64_t done = 0; done < fmas; done += chain_count * hn::Lanes(tag)) {
    for (auto& chain : chains) chain = hn::MulAdd(chain, factor, term);
  }
  keep_alive(tag, chains);
}

template <class T>
Work prepare_fma(const Case& c) {
  return [x = c.buffer<const T>("x"), fmas = c.integer("fmas")] {
#pragma omp parallel
    fma_chains(x, fmas);
  };
}

Work prepare_write(const Case& c) { return prepare_writing<0>(c); }
Work prepare_copy(const Case& c) { return prepare_writing<1>(c); }
Work prepare_triad(const Case& c) { return prepare_writing<2>(c); }
Work prepare_fp32(const Case& c) { return prepare_fma<float>(c); }
Work prepare_fp64(const Case& c) { return prepare_fma<double>(c); }

}  // namespace
}  // namespace gpubench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gpubench {
namespace {

#define GPUBENCH_ROOF(name)          \
  HWY_EXPORT(prepare_##name);        \
  const Builtin name("roofs/" #name, \
                     [](const Case& c) { return HWY_DYNAMIC_DISPATCH(prepare_##name)(c); })

GPUBENCH_ROOF(read);
GPUBENCH_ROOF(write);
GPUBENCH_ROOF(copy);
GPUBENCH_ROOF(triad);
GPUBENCH_ROOF(stream);
GPUBENCH_ROOF(fp32);
GPUBENCH_ROOF(fp64);

}  // namespace
}  // namespace gpubench
#endif
