#include "suite/shard.hpp"

#include <list>
#include <queue>

namespace gpubench {
namespace {

struct Lot {
  double seconds = 0;
  std::vector<Configuration*> cases;
};

// From the formulas and round figures, never from this device's roofs: all must get the same
// answer.
double rough_seconds(const Workload& workload, const Configuration& one) {
  if (!one.skip_reason.empty()) return 1e-4;
  const Instance& work = workload.instance;
  return 0.02 + 20 * std::max(work.flops.value_or(0) / 3e13, work.bytes.total() / 2e12);
}

}  // namespace

void keep_share(Plan& plan, Shard shard, bool whole_races) {
  if (shard.count == 1) return;
  std::list<Lot> lots;
  for (Workload& workload : plan) {
    const Variant* last = nullptr;
    for (Configuration& one : workload.cases) {
      if (std::exchange(last, one.variant) != one.variant || !whole_races) lots.emplace_back();
      lots.back().seconds += rough_seconds(workload, one);
      lots.back().cases.push_back(&one);
    }
  }

  // The longest first, each to the shard that has the least so far. The sort is stable, so
  // that every process deals alike.
  lots.sort([](const Lot& a, const Lot& b) { return a.seconds > b.seconds; });
  using Load = std::pair<double, std::size_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (std::size_t index = 0; index < shard.count; ++index) loads.emplace(0, index);
  for (const Lot& lot : lots) {
    const auto [seconds, index] = loads.top();
    loads.pop();
    loads.emplace(seconds + lot.seconds, index);
    if (index == shard.index) continue;
    for (Configuration* one : lot.cases) one->variant = nullptr;
  }
  drop_cases(plan, [](const Workload& /*workload*/, const Configuration& one) {
    return one.variant == nullptr;
  });
}

}  // namespace gpubench
