// One kernel launch as a suite describes it.
#pragma once

#include "model/job.hpp"
#include "suite/document.hpp"

namespace gpubench {

struct ArgumentSpec {
  Argument fixed;  // all but the value and the members
  std::optional<Expression> value;
  std::vector<ArgumentSpec> members;
};

struct LaunchSpec {
  std::vector<Expression> grid;
  std::vector<Expression> block;
  std::vector<Expression> cluster;
  std::optional<Expression> shared_bytes;
  bool cooperative = false;
  std::vector<ArgumentSpec> arguments;
  Bindings constants;
  std::string place;
};

// The names that a variant's expressions and arguments may use.
struct Vocabulary {
  std::vector<std::string> values;
  std::vector<std::string> buffers;
};

LaunchSpec parse_launch(const Node& variant, const Vocabulary& names);
Launch instantiate(const LaunchSpec& spec, const Scope& scope);

}  // namespace gpubench
