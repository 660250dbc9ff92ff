#include "tune/search.hpp"

#include <cstdlib>

namespace gpubench {

Search::Search(std::span<const Configuration> space, std::uint64_t seed) {
  for (const Configuration& one : space) {
    if (!one.skip_reason.empty()) continue;
    untried_.push_back(&one);
    ranks_.resize(one.knobs.size());
    for (std::size_t knob = 0; knob < ranks_.size(); ++knob)
      ranks_[knob][one.knobs[knob].value] = 0;
  }
  for (auto& ranks : ranks_) {
    std::ptrdiff_t next = 0;
    for (auto& [value, rank] : ranks) rank = next++;
  }
  std::ranges::shuffle(untried_, std::mt19937_64(seed));
}

std::size_t Search::distance(const Configuration& a, const Configuration& b) const {
  std::size_t steps = 0;
  for (std::size_t knob = 0; knob < ranks_.size(); ++knob) {
    steps += std::abs(ranks_[knob].at(a.knobs[knob].value) - ranks_[knob].at(b.knobs[knob].value));
  }
  return steps;
}

std::vector<const Configuration*> Search::next(std::size_t count, const Configuration* best) {
  count = std::min(count, untried_.size());
  std::vector<const Configuration*> chosen;
  if (best != nullptr) {
    std::vector<std::pair<std::size_t, std::size_t>> by_distance;  // ties go by the shuffle
    for (const Configuration* one : untried_)
      by_distance.emplace_back(distance(*one, *best), by_distance.size());
    const auto nearest = std::span(by_distance).first(count / 2);
    std::ranges::partial_sort(by_distance, by_distance.begin() + std::ssize(nearest));
    for (const auto& [steps, position] : nearest)
      chosen.push_back(std::exchange(untried_[position], nullptr));
    std::erase(untried_, nullptr);
  }
  for (; chosen.size() < count; untried_.pop_back()) chosen.push_back(untried_.back());
  return chosen;
}

}  // namespace gpubench
