#include "suite/problem.hpp"

#include <fmt/format.h>

#include <cmath>

#include "model/facts.hpp"
#include "model/number_fit.hpp"
#include "results/record.hpp"
#include "suite/npy.hpp"
#include "suite/type_names.hpp"
#include "support/error.hpp"

namespace gpubench {
namespace {

using Names = std::span<const std::string>;

std::optional<Expression> optional_formula(const Node& parent, const std::string& key,
                                           Names names) {
  const auto node = parent.find(key);
  return node ? std::optional(node->formula(names)) : std::nullopt;
}

void parse_input(const Node& node, Names names, BufferSpec& buffer) {
  int sources = 0;
  for (const char* key : {"range", "value", "file"}) {
    const auto source = node.find(key);
    if (!source) continue;
    if (buffer.role == Role::out)
      source->fail(R"(an "out" buffer starts as poison; make it "inout")");
    if (++sources > 1) node.fail(R"(give only one of "range", "value" and "file")");
  }
  if (const auto range = node.find("range"); range && range->is_text()) {
    if (range->text() != "signs") range->fail(R"(write [low, high], or "signs" for -1 and 1)");
    if (!is_signed(buffer.type)) range->fail("-1 does not fit; use a signed type");
    buffer.is_signs = true;
  } else if (range) {
    for (const Node& end : range->items()) buffer.range.push_back(end.formula(names));
    if (buffer.range.size() != 2) range->fail("write [low, high]; high itself is never drawn");
  }
  if (const auto value = node.find("value")) buffer.range.assign(2, value->formula(names));
  if (const auto file = node.find("file")) buffer.file = file->path();
}

void parse_output(const Node& node, Names names, BufferSpec& buffer) {
  for (const char* key : {"expected", "sum_length", "tolerance", "absolute_tolerance"}) {
    if (const auto value = node.find(key); value && !is_written(buffer.role)) {
      value->fail(R"(only an output is checked; remove this, or use "role": "out" or "inout")");
    }
  }
  if (const auto file = node.find("expected")) buffer.expected_file = file->path();
  if (const auto tolerance = node.find("tolerance")) buffer.tolerance = parse_tolerance(*tolerance);
  buffer.sum_length = optional_formula(node, "sum_length", names);
  buffer.absolute_tolerance = optional_formula(node, "absolute_tolerance", names);
  buffer.reference_type = buffer.type;
  if (const auto type = node.find("reference_type")) {
    buffer.reference_type = parse_type(type->text(), *type);
    if (buffer.role != Role::out || is_integer(buffer.type) || is_integer(buffer.reference_type)) {
      type->fail(R"(only a floating-point "out" buffer can have one; remove it)");
    }
  }
}

BufferSpec parse_buffer(const std::string& name, const Node& node, Names names) {
  node.allow_keys({"type", "count", "role", "range", "value", "file", "expected", "sum_length",
                   "tolerance", "absolute_tolerance", "reference_type"});
  if (!is_identifier(name) || contains(names, name)) {
    node.fail("choose another name: letters, digits and _, and not that of a size");
  }
  BufferSpec buffer;
  buffer.name = name;
  buffer.place = node.place();
  buffer.role = node.at("role", R"("in")").choice<Role>("role");
  const Node type = node.at("type", R"("f32")");
  buffer.type = parse_type(type.text(), type);
  parse_input(node, names, buffer);
  parse_output(node, names, buffer);
  if (node.find("count") || (buffer.file.empty() && buffer.expected_file.empty())) {
    buffer.count = node.at("count", R"("n")").formula(names);
  }
  return buffer;
}

// One rounding to the output's type, plus a random walk of roundings along the sum. Narrow types
// are assumed to be summed in FP32.
double default_tolerance(ElementType type, std::int64_t sum_length) {
  if (is_integer(type)) return 0;
  // An exponential or a short undeclared sum rounds as much as the first of these. Longer sums than
  // the second are done in parts, and a tolerance that kept growing would pass TF32 or lost terms.
  const auto roundings = static_cast<double>(std::clamp<std::int64_t>(sum_length, 256, 65'536));
  const double sum_epsilon = std::min(epsilon(type), epsilon(ElementType::f32));
  return epsilon(type) + 4 * sum_epsilon * std::sqrt(roundings);
}

void set_range(const BufferSpec& spec, const Scope& scope, Buffer& buffer) {
  buffer.low = spec.range[0].real(scope);
  buffer.high = spec.range[1].real(scope);
  if (buffer.high < buffer.low)
    spec.range[1].fail("is below the range's low end; swap them", scope);
  const bool is_constant_integer = is_integer(spec.type) && buffer.low == buffer.high;
  if (is_constant_integer && as_integer(spec.range[0].evaluate(scope)) != as_integer(buffer.low))
    spec.range[0].fail(R"(has more than 53 significant bits; give it in a "file")", scope);
  const bool excludes_high = is_integer(spec.type) && buffer.high > buffer.low;
  const std::array ends = {buffer.low, excludes_high ? buffer.high - 1 : buffer.high};
  for (std::size_t end = 0; end < ends.size(); ++end) {
    if (bits_if_it_fits(spec.type, ends.at(end))) continue;
    spec.range[end].fail(fmt::format("does not fit {}; change it or the type", name_of(spec.type)),
                         scope);
  }
}

void set_start(const BufferSpec& spec, const Scope& scope, Buffer& buffer) {
  if (!spec.file.empty()) {
    buffer.start = Start::file;
  } else if (spec.is_signs) {
    buffer.start = Start::signs;
  } else if (!spec.range.empty()) {
    set_range(spec, scope, buffer);
    buffer.start = buffer.low == buffer.high ? Start::constant : Start::range;
  } else if (is_read(spec.role)) {
    buffer.start = is_integer(spec.type) ? Start::all_bits : Start::range;
    buffer.low = -1;
    buffer.high = 1;
  }
}

std::string description_of_start(const Buffer& buffer) {
  switch (buffer.start) {
    case Start::constant: return fmt::format("fixed at {}", buffer.low);
    case Start::file: return "fixed, from " + fs::path(buffer.file).filename().string();
    case Start::signs: return "drawn from -1 and 1";
    case Start::all_bits: return std::string(drawn_from_all_bits) + name_of(buffer.type);
    default: return fmt::format("drawn from [{}, {})", buffer.low, buffer.high);
  }
}

// Resolves a .npy path, and holds the file against the buffer.
std::string data_file(const BufferSpec& spec, std::string path, const Scope& scope,
                      Buffer& buffer) {
  if (path.empty()) return path;
  for (const auto& [name, value] : *scope.shape) {
    const std::string mark = '{' + name + '}';
    for (auto at = path.find(mark); at != std::string::npos; at = path.find(mark)) {
      path.replace(at, mark.size(), to_text(value));
    }
  }
  try {
    const std::int64_t count = read_npy_header(path, spec.type).count;
    if (buffer.count == 0) buffer.count = count;
    if (count == buffer.count) return path;
    throw InputError(fmt::format(
        "{} holds {} elements, but the count is {} at {}\n  for one file a shape, write the size "
        "into its name: \"x_{{n}}.npy\"",
        path, count, buffer.count, to_text(*scope.shape)));
  } catch (const InputError& error) {
    throw InputError(spec.place + ": " + error.what());
  }
}

Buffer instantiate(const BufferSpec& spec, const Scope& scope) {
  Buffer buffer;
  buffer.name = spec.name;
  buffer.role = spec.role;
  buffer.type = spec.type;
  buffer.reference_type = spec.reference_type;
  if (spec.count) {
    buffer.count = spec.count->size(scope, 1);
    constexpr std::int64_t max_count = std::int64_t{1} << 59;  // so that bytes fit 64 bits too
    if (buffer.count > max_count) spec.count->fail("overflows as bytes; use smaller sizes", scope);
  }
  buffer.file = data_file(spec, spec.file, scope, buffer);
  buffer.expected_file = data_file(spec, spec.expected_file, scope, buffer);
  set_start(spec, scope, buffer);
  buffer.relative_tolerance = spec.tolerance.value_or(
      default_tolerance(spec.type, spec.sum_length ? spec.sum_length->size(scope, 1) : 1));
  if (spec.absolute_tolerance) buffer.absolute_tolerance = spec.absolute_tolerance->amount(scope);
  return buffer;
}

}  // namespace

double parse_tolerance(const Node& node) {
  const double tolerance = node.number();
  if (tolerance >= 0 && tolerance <= max_relative_tolerance) return tolerance;
  node.fail(fmt::format("give a number from 0 to {}; above that, all zeros could pass",
                        max_relative_tolerance));
}

Problem parse_problem(const Node& node, const std::vector<std::string>& shape_names) {
  node.allow_keys({"name", "buffers", "flops", "bytes_read", "bytes_written", "reference"});
  const std::vector<std::string> names = with_fact_names(shape_names);
  Problem problem;
  problem.name = node.at("name", R"("scale")").text();
  if (const auto buffers = node.find("buffers")) {
    for (const auto& [name, buffer] : buffers->members()) {
      problem.buffers.push_back(parse_buffer(name, buffer, names));
    }
  }
  problem.flops = optional_formula(node, "flops", names);
  problem.bytes_read = optional_formula(node, "bytes_read", names);
  problem.bytes_written = optional_formula(node, "bytes_written", names);
  if (const auto reference = node.find("reference")) {
    problem.reference = reference->text();
    if (std::ranges::none_of(problem.buffers, is_written, &BufferSpec::role)) {
      reference->fail(R"(there is no output to compare; give a buffer the role "out" or "inout")");
    }
  }
  return problem;
}

std::string describe_inputs(std::span<const Buffer> buffers) {
  const bool answer_is_fixed =
      std::ranges::any_of(buffers, [](const Buffer& one) { return !one.expected_file.empty(); });
  std::vector<std::string> parts;
  for (const Buffer& buffer : buffers) {
    if (buffer.start == Start::poison) continue;
    parts.push_back(fmt::format("{} {}{}", buffer.name,
                                answer_is_fixed && is_drawn(buffer.start) ? "fixed, as first " : "",
                                description_of_start(buffer)));
  }
  return parts.empty() ? "none" : join(parts, "; ");
}

Instance instantiate(const Problem& problem, const Scope& scope) {
  Instance instance;
  for (const BufferSpec& spec : problem.buffers) {
    const Buffer& buffer = instance.buffers.emplace_back(instantiate(spec, scope));
    const double bytes = static_cast<double>(buffer.count) * size_of(buffer.type);
    if (is_read(buffer.role)) instance.bytes.read += bytes;
    if (is_written(buffer.role)) instance.bytes.written += bytes;
    if (buffer.role == Role::inout) instance.bytes.in_place += bytes;
  }
  if (problem.flops) instance.flops = problem.flops->amount(scope);
  if (problem.bytes_read) instance.bytes.read = problem.bytes_read->amount(scope);
  if (problem.bytes_written) instance.bytes.written = problem.bytes_written->amount(scope);
  instance.bytes.in_place =
      std::min({instance.bytes.in_place, instance.bytes.read, instance.bytes.written});
  return instance;
}

}  // namespace gpubench
