// One problem, its shapes and its variants; and where suites are found.
#pragma once

#include "suite/problem.hpp"
#include "suite/variant.hpp"

namespace gpubench {

struct Suite {
  std::string description;
  std::string digest;       // of its JSON, whatever the comments and layout
  bool is_builtin = false;  // its problem is, and with it the reference
  Problem problem;
  Sweep shapes{SweepKind::shapes};
  std::vector<Variant> variants;
  std::vector<Variant> references;  // at most one for each back end
  SamplingRule sampling;
};

// A file holds one suite, or a list of them. `label` names it in messages.
std::vector<Suite> load_suite_file(const fs::path& file, const std::string& label);

// What --suite takes: a file, the name of a built-in suite, or `all`.
std::vector<Suite> load_suites(const std::string& name);

std::vector<std::string> builtin_suite_names();
std::vector<Suite> load_roof_suites();
std::vector<Suite> load_streaming_suites();

}  // namespace gpubench
