// The sum of x, in the way that the knob `how` names.
#include <gpubench/variant.hpp>
#include <numeric>

gpubench::Work prepare(const gpubench::Case& c) {
  return [how = c.text("how"), x = c.buffer<float>("x"), y = c.buffer<float>("y"), n = c.count("x"),
          start = 0L]() mutable {
    if (how == "double") *y = static_cast<float>(std::accumulate(x, x + n, 0.0));
    if (how == "float") *y = std::accumulate(x, x + n, 0.0F);
    if (how == "most") *y = static_cast<float>(std::accumulate(x, x + n - n / 1000, 0.0));
    if (how == "guess") *y = 0.5F * static_cast<float>(n);
    if (how != "any_order") return;
    start = (start + n / 7) % n;
    *y = std::accumulate(x, x + start, std::accumulate(x + start, x + n, 0.0F));
  };
}
GPUBENCH_CPU_VARIANT(prepare)
