// What is computed: buffers, inputs, tolerances, FLOPs and bytes, as formulas of the shape.
#pragma once

#include "model/job.hpp"
#include "model/traffic.hpp"
#include "suite/document.hpp"

namespace gpubench {

// Above this, an output of all zeros could pass.
constexpr double max_relative_tolerance = 0.4;
double parse_tolerance(const Node& node);

struct BufferSpec {
  std::string name;
  std::string place;
  Role role = Role::in;
  ElementType type = ElementType::f32;
  ElementType reference_type = ElementType::f32;
  std::optional<Expression> count;
  std::vector<Expression> range;  // low and high; the same twice for a constant
  bool is_signs = false;          // in place of a range
  std::string file;               // "{n}" in a path stands for that size
  std::string expected_file;
  std::optional<Expression> sum_length;
  std::optional<double> tolerance;
  std::optional<Expression> absolute_tolerance;
};

struct Problem {
  std::string name;
  std::vector<BufferSpec> buffers;
  std::optional<Expression> flops;
  std::optional<Expression> bytes_read;
  std::optional<Expression> bytes_written;
  std::string reference;  // the name of a variant; may be empty
};

Problem parse_problem(const Node& node, const std::vector<std::string>& shape_names);

// A problem at one shape.
struct Instance {
  std::vector<Buffer> buffers;
  std::optional<double> flops;
  Traffic bytes;
};

Instance instantiate(const Problem& problem, const Scope& scope);

// "x drawn from [-1, 1); w fixed, from w.npy"
std::string describe_inputs(std::span<const Buffer> buffers);

}  // namespace gpubench
