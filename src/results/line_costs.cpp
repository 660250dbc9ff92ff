// A warp stalls where it needs a result, which is often not the line that made it slow. So the
// waits for each kind of memory are pooled, and a line is charged for the share of that traffic
// which it wastes. Then the attainable time is taken out of what remains.
#include "results/line_costs.hpp"

#include <fmt/format.h>

#include <functional>
#include <ranges>

#include "results/stalls.hpp"

namespace gpubench {
namespace {

constexpr double warp_size = 32;
constexpr double divergent_below_threads = 20;

using Shares = std::map<Cause, double>;  // of the case's time

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

template <class Range, class Amount>
double sum(const Range& range, Amount amount) {
  double total = 0;
  for (const auto& one : range) total += std::invoke(amount, one);
  return total;
}

double total_of(const Shares& shares) { return sum(shares, &Shares::value_type::second); }
double wasted_sectors(const LineCounts& counts) {
  return counts.wasted_load_sectors + counts.wasted_store_sectors;
}
double active_threads(const LineCounts& counts) {
  return counts.instructions > 0 ? counts.thread_instructions / counts.instructions : warp_size;
}

struct Attainable {
  double share;  // of the time
  Cause bound;   // what that time is spent on
};

class Ledger {
 public:
  explicit Ledger(std::span<const SourceLine> lines) : lines_(lines), shares_(lines.size()) {
    const Cause on_short_waits = cause_of_short_waits();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      for (const auto& [reason, share] : lines[i].stalls) {
        const Cause cause = stall_named(reason).cause;
        shares_[i][cause == Cause::shared_memory ? on_short_waits : cause] += share;
      }
    }
  }

  const Shares& of_line(std::size_t index) const { return shares_[index]; }

  void charge_faults(Attainable attainable) {
    const double global_traffic = counted(&LineCounts::sectors) +
                                  counted(&LineCounts::local_sectors) +
                                  counted(&LineCounts::global_atomics);
    charge(Cause::global_memory, [&](const LineCounts& counts, const Shares& /*own*/) {
      return Shares{{Cause::uncoalesced, ratio(wasted_sectors(counts), global_traffic)},
                    {Cause::spills, ratio(counts.local_sectors, global_traffic)},
                    {Cause::atomics, ratio(counts.global_atomics, global_traffic)}};
    });
    const double wavefronts = counted(&LineCounts::shared_wavefronts);
    charge(Cause::shared_memory, [&](const LineCounts& counts, const Shares& /*own*/) {
      return counts.shared_atomics > 0
                 ? Shares{{Cause::atomics, ratio(counts.shared_wavefronts, wavefronts)}}
                 : Shares{{Cause::bank_conflicts, ratio(counts.bank_conflicts, wavefronts)}};
    });
    for (std::size_t i = 0; i < lines_.size(); ++i) charge_idle_threads(lines_[i], shares_[i]);
    // Warps wait at a barrier for whatever holds the others up.
    const double elsewhere = sum(shares_, total_of) - pool_of(Cause::barriers) -
                             std::min(attainable.share, pool_of(attainable.bound));
    charge(Cause::barriers, [&](const LineCounts& /*counts*/, Shares own) {
      std::erase_if(own, [](const auto& entry) { return !is_fault(entry.first); });
      for (double& share : own | std::views::values) share = ratio(share, elsewhere);
      return own;
    });
  }

  // First out of the waits for the resource that bounds the case, then the other waits, then
  // faults.
  void take_out(Attainable attainable) {
    const auto take_from = [&](const std::function<bool(Cause)>& is_source) {
      const double pool = total_where(is_source);
      const double taken = std::min(attainable.share, pool);
      scale(is_source, 1 - ratio(taken, pool));
      attainable.share -= taken;
    };
    take_from([&](Cause cause) { return cause == attainable.bound; });
    take_from(std::not_fn(is_fault));
    take_from(is_fault);
  }

 private:
  double counted(double LineCounts::* count) const {
    return sum(lines_, [&](const SourceLine& line) { return line.counts.*count; });
  }

  // Special functions and shuffles go through the same queue as shared memory, and a flood of
  // global accesses blocks it.
  Cause cause_of_short_waits() const {
    if (counted(&LineCounts::shared_wavefronts) > 0.01 * counted(&LineCounts::instructions))
      return Cause::shared_memory;
    const double flood = counted(&LineCounts::wasted_load_sectors) +
                         counted(&LineCounts::wasted_store_sectors) +
                         counted(&LineCounts::local_sectors) + counted(&LineCounts::global_atomics);
    return 2 * flood > counted(&LineCounts::sectors) ? Cause::global_memory : Cause::arithmetic;
  }

  template <class Test>
  double total_where(const Test& applies) const {
    return sum(shares_ | std::views::join,
               [&](const auto& entry) { return applies(entry.first) ? entry.second : 0; });
  }
  double pool_of(Cause waits) const {
    return total_where([&](Cause cause) { return cause == waits; });
  }

  template <class Test>
  void scale(const Test& applies, double factor) {
    for (auto& [cause, share] : shares_ | std::views::join) {
      if (applies(cause)) share *= factor;
    }
  }

  // `parts_of` gives the parts of the pool that a line's faults cause.
  template <class Parts>
  void charge(Cause waits, Parts parts_of) {
    const double pool = pool_of(waits);
    double left = 1;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      for (const auto& [fault, part] : parts_of(lines_[i].counts, shares_[i])) {
        shares_[i][fault] += pool * part;
        left -= part;
      }
    }
    scale([&](Cause cause) { return cause == waits; }, std::max(0.0, left));
  }

  // One thread that stores a block's result is no fault, and a retry of an atomic is the atomic's.
  static void charge_idle_threads(const SourceLine& line, Shares& own) {
    const double active = active_threads(line.counts);
    if (active >= divergent_below_threads) return;
    double idle = 0;
    for (auto& [cause, share] : own) {
      const bool is_store = cause == Cause::global_memory && line.stalls.contains("drain");
      if (is_fault(cause) || cause == Cause::barriers || is_store) continue;
      idle += share - share * active / warp_size;
      share *= active / warp_size;
    }
    own[line.counts.shared_atomics > 0 ? Cause::atomics : Cause::divergence] += idle;
  }

  std::span<const SourceLine> lines_;
  std::vector<Shares> shares_;
};

// A line has none of that cause if its short waits were put down to a flood of global accesses.
Stall leading_stall_of_line(const SourceLine& line, Cause cause) {
  Stall leading = stall_named("lg_throttle");
  double most = 0;
  for (const auto& [reason, share] : line.stalls) {
    if (stall_named(reason).cause != cause || share <= most) continue;
    leading = stall_named(reason);
    most = share;
  }
  return leading;
}

std::string finding_on(const SourceLine& line, Cause cause, double all_instructions) {
  const LineCounts& counts = line.counts;
  switch (cause) {
    case Cause::uncoalesced:
      return fmt::format(
          "uncoalesced {}: {:.2g} times the sectors needed",
          counts.wasted_store_sectors > counts.wasted_load_sectors ? "stores" : "loads",
          ratio(counts.sectors, counts.sectors - wasted_sectors(counts)));
    case Cause::bank_conflicts:
      return fmt::format(
          "bank conflicts: {:.2g} times the passes needed; pad or swizzle",
          ratio(counts.shared_wavefronts, counts.shared_wavefronts - counts.bank_conflicts));
    case Cause::spills: return std::string(local_memory_finding);
    case Cause::divergence:
      return fmt::format("divergence: {:.2g} of a warp's 32 threads are active",
                         active_threads(counts));
    case Cause::atomics: return "atomics: combine them within a warp or a block first";
    case Cause::arithmetic:
      return fmt::format("arithmetic: {:.0f}% of all instructions are here",
                         100 * ratio(counts.instructions, all_instructions));
    default: return std::string(leading_stall_of_line(line, cause).meaning);
  }
}

}  // namespace

void rank_lines(Record& record) {
  const Attainable attainable{
      record.headroom ? 1 / *record.headroom : 0,
      record.roofline.bound == "compute" ? Cause::arithmetic : Cause::global_memory};
  Ledger time(record.lines);
  time.charge_faults(attainable);
  Ledger waste = time;
  waste.take_out(attainable);
  const double instructions =
      sum(record.lines, [](const SourceLine& line) { return line.counts.instructions; });
  constexpr double least_share = 1e-4;
  for (std::size_t i = 0; i < record.lines.size(); ++i) {
    SourceLine& line = record.lines[i];
    line.time_share = total_of(time.of_line(i));
    line.waste_share = total_of(waste.of_line(i));
    line.cause.reset();
    line.finding.clear();
    if (line.time_share < least_share) continue;
    const Shares& shares = (line.waste_share >= least_share ? waste : time).of_line(i);
    line.cause = std::ranges::max_element(shares, {}, &Shares::value_type::second)->first;
    line.finding = finding_on(line, *line.cause, instructions);
  }
  std::ranges::sort(record.lines, std::greater(), [](const SourceLine& line) {
    return std::tuple(line.waste_share, line.time_share, -line.line);
  });
}

}  // namespace gpubench
