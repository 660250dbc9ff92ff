// y = 2 * x, done right or in the way that the knob `how` names.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <gpubench/variant.hpp>
#include <thread>

namespace {

void spoil(const std::string& how, float* x, float* y, std::int64_t n, int run) {
  if (how == "wrong") y[77] += 1;
  if (how == "sorts") std::sort(y, y + n);
  if (how == "nan") y[77] = NAN;
  if (how == "past_end") y[n] = 5;
  if (how == "before_start") y[-2] = 5;
  if (how == "input" || (how == "input_later" && run == 2)) x[77] = 5;
  if (how == "reads_past_end") y[77] += 0 * x[n];
  if (how == "aborts") std::puts("last words");
  if (how == "aborts") std::abort();
  if (how == "throws") throw std::runtime_error("no luck");
  if (how == "prints") std::puts("chatter");
  if (how == "hangs") std::this_thread::sleep_for(std::chrono::seconds(60));
  if (how == "dawdles") std::this_thread::sleep_for(std::chrono::milliseconds(300));
}

}  // namespace

gpubench::Work prepare(const gpubench::Case& c) {
  const std::string how = c.text("how");
  if (how == "declines") gpubench::skip("not today");
  if (how == "misnames") c.integer("m");
  return [how, x = c.buffer<float>("x"), y = c.buffer<float>("y"), n = c.count("y"),
          run = 0]() mutable {
    if (how == "once" && run > 0) return;
    const float factor = how == "zeros" ? 0 : (how == "rounds" ? 2.0002F : 2);
    for (std::int64_t i = 0; i < n; ++i) {
      if (how != "unwritten" || i != 77) y[i] = factor * x[i] + (how == "adds" ? y[i] : 0);
    }
    spoil(how, x, y, n, run++);
  };
}
GPUBENCH_CPU_VARIANT(prepare)
