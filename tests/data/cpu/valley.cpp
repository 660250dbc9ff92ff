// Takes longer the further its knobs are from A=3, B=2. With A=0 it is quickest of all, and wrong.
#include <chrono>
#include <cstdlib>
#include <gpubench/variant.hpp>
#include <thread>

gpubench::Work prepare(const gpubench::Case& c) {
  const std::int64_t a = c.integer("A");
  const std::int64_t distance = std::abs(a - 3) + std::abs(c.integer("B") - 2);
  return [=, y = c.buffer<int>("y"), step = std::chrono::microseconds(c.integer("step_us"))] {
    *y = a == 0 ? 1 : 2;
    if (a != 0) std::this_thread::sleep_for(step * (1 + distance));
  };
}
GPUBENCH_CPU_VARIANT(prepare)
