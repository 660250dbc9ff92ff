// What a time depends on besides its case: the device, the regime, and the tool that took it.
#pragma once

#include <set>

#include "results/run.hpp"

namespace gpubench {

class Conditions {
 public:
  explicit Conditions(std::span<const Run> runs);

  // A line for each condition in which `other` differs: "cache: cold against warm".
  std::vector<std::string> differences_from(const Conditions& other) const;

  bool varies_in(std::string_view kind) const;  // within the runs

  // From now on, labels also name the conditions that vary within `other`.
  void also_label_like(const Conditions& other);

  // The record's conditions, of those that vary within the runs: "NVIDIA H200, warm". It is part
  // of the case's identity, and empty for most runs.
  std::string label_of(const Run& run, const Record& record) const;

 private:
  struct Seen {
    std::set<std::string> values;
    bool varies = false;
  };
  std::vector<Seen> seen_;  // for each kind of condition
};

}  // namespace gpubench
