#include "results/pairing.hpp"

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace gpubench {
namespace {

using Side = std::vector<Repeat> Pairing::*;

std::unordered_set<std::string> raced_variants(std::initializer_list<std::span<const Run>> sides) {
  std::unordered_set<std::string> raced;
  for (const auto runs : sides) {
    for (const Run& run : runs) {
      if (!run.settings.best) continue;
      for (const Record& record : run.records) raced.insert(variant_identity(record));
    }
  }
  return raced;
}

// Each variant's winner; for a variant that has none, all its records.
std::unordered_set<const Record*> representatives(const Run& run) {
  std::unordered_set<const Record*> chosen;
  for (const RecordGroup& group : group_by_workload(run.records)) {
    std::unordered_set<std::string> won;
    for (const Record* winner : best_of_each_variant(group)) {
      chosen.insert(winner);
      won.insert(winner->variant);
    }
    for (const Record* record : group) {
      if (!won.contains(record->variant)) chosen.insert(record);
    }
  }
  return chosen;
}

class Pairings {
 public:
  Pairing& at(const std::string& identity, const std::string& conditions) {
    const auto [position, is_new] =
        positions_.try_emplace(identity + '\n' + conditions, all.size());
    if (is_new) all.push_back({conditions, {}, {}});
    return all[position->second];
  }
  std::vector<Pairing> all;

 private:
  std::unordered_map<std::string, std::size_t> positions_;
};

// A merged run may lie beside its shards. Copies that counted as repeats would hide the noise.
void drop_copies(std::vector<Repeat>& repeats) {
  if (repeats.size() < 2) return;
  std::set<std::pair<std::optional<double>, std::vector<double>>> seen;
  std::vector<Repeat> kept;
  for (const Repeat repeat : repeats) {
    const Record& record = *repeat.record;
    if (record.samples_us.empty() || seen.emplace(record.time_us, record.samples_us).second)
      kept.push_back(repeat);
  }
  repeats = std::move(kept);
}

bool now_fails(const Pairing& pairing) {
  const auto fails = [](Repeat one) { return is_failure(one.record->status); };
  return std::ranges::any_of(pairing.after, fails) &&
         (pairing.before.empty() || !std::ranges::all_of(pairing.before, fails));
}

}  // namespace

std::vector<Pairing> pair_cases(std::span<const Run> before, std::span<const Run> after,
                                const Conditions& conditions) {
  const auto raced = raced_variants({before, after});
  Pairings cases;
  Pairings entrants;
  const auto add = [&](const Run& run, Side side) {
    const auto chosen = raced.empty() ? std::unordered_set<const Record*>() : representatives(run);
    for (const Record& record : run.records) {
      const Repeat repeat{&record, &run};
      const std::string label = conditions.label_of(run, record);
      const bool is_raced = !raced.empty() && raced.contains(variant_identity(record));
      const bool stands_for_variant = is_raced && chosen.contains(&record);
      if (stands_for_variant) (cases.at(variant_identity(record), label).*side).push_back(repeat);
      // A new failure that stands for its variant is reported there, and only there.
      if (stands_for_variant && is_failure(record.status) && side == &Pairing::after) continue;
      ((is_raced ? entrants : cases).at(case_identity(record), label).*side).push_back(repeat);
    }
  };
  for (const Run& run : before) add(run, &Pairing::before);
  for (const Run& run : after) add(run, &Pairing::after);
  std::ranges::copy_if(entrants.all, std::back_inserter(cases.all), now_fails);
  for (Pairing& pairing : cases.all) {
    drop_copies(pairing.before);
    drop_copies(pairing.after);
  }
  return std::move(cases.all);
}

}  // namespace gpubench
