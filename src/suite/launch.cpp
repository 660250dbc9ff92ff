#include "suite/launch.hpp"

#include "suite/type_names.hpp"

namespace gpubench {
namespace {

std::vector<Expression> parse_extent(const Node& node, const Vocabulary& names) {
  std::vector<Expression> extent;
  for (const Node& item : node.items()) extent.push_back(item.formula(names.values));
  if (extent.empty() || extent.size() > 3) node.fail("give one to three sizes: [x, y, z]");
  return extent;
}

ArgumentSpec parse_argument(const Node& node, const Vocabulary& names) {
  ArgumentSpec argument;
  if (node.is_null()) {
    argument.fixed.text = "null";
  } else if (node.is_list()) {
    argument.fixed.kind = Argument::Kind::structure;
    argument.fixed.text = "[...]";
    for (const Node& member : node.items())
      argument.members.push_back(parse_argument(member, names));
  } else if (node.is_object()) {
    const auto members = node.members();
    if (members.size() != 1) node.fail(R"(write a type and a value, as in {"f32": 2})");
    const ElementType type = parse_type(members[0].first, node);
    argument = parse_argument(members[0].second, names);
    if (!argument.value) node.fail("only a number takes a type; write the argument alone");
    argument.fixed.type = type;
  } else if (node.is_text() && contains(names.buffers, node.text())) {
    argument.fixed.kind = Argument::Kind::buffer;
    argument.fixed.text = node.text();
  } else {
    std::vector<std::string> all = names.buffers;
    all.insert(all.end(), names.values.begin(), names.values.end());
    argument.value = node.formula(all);
    for (const std::string& name : argument.value->names()) {
      if (contains(names.buffers, name))
        node.fail("a buffer is passed whole; write its name alone");
    }
    argument.fixed.kind = Argument::Kind::scalar;
    argument.fixed.text = argument.value->text();
  }
  return argument;
}

Extent instantiate(const std::vector<Expression>& sizes, const Scope& scope) {
  Extent extent{1, 1, 1};
  for (std::size_t i = 0; i < sizes.size(); ++i) extent.at(i) = sizes[i].size(scope, 0);
  return extent;
}

std::vector<Argument> instantiate(const std::vector<ArgumentSpec>& specs, const Scope& scope) {
  std::vector<Argument> arguments;
  arguments.reserve(specs.size());
  for (const ArgumentSpec& spec : specs) {
    Argument& argument = arguments.emplace_back(spec.fixed);
    if (spec.value) argument.value = spec.value->evaluate(scope);
    argument.members = instantiate(spec.members, scope);
  }
  return arguments;
}

}  // namespace

LaunchSpec parse_launch(const Node& variant, const Vocabulary& names) {
  LaunchSpec launch;
  launch.grid = parse_extent(variant.at("grid", R"json(["ceil_div(n, 256)"])json"), names);
  launch.block = parse_extent(variant.at("block", "[256]"), names);
  if (const auto cluster = variant.find("cluster")) launch.cluster = parse_extent(*cluster, names);
  if (const auto shared = variant.find("shared"))
    launch.shared_bytes = shared->formula(names.values);
  if (const auto cooperative = variant.find("cooperative"))
    launch.cooperative = cooperative->flag();
  const Node arguments = variant.at("args", R"(["x", "y", "n"])");
  launch.place = arguments.place();
  for (const Node& item : arguments.items())
    launch.arguments.push_back(parse_argument(item, names));
  if (const auto constants = variant.find("constants")) {
    for (const auto& [symbol, buffer] : constants->members()) {
      launch.constants.push_back({symbol, buffer.one_of("buffer", names.buffers)});
    }
  }
  return launch;
}

Launch instantiate(const LaunchSpec& spec, const Scope& scope) {
  const Geometry geometry{instantiate(spec.grid, scope), instantiate(spec.block, scope),
                          instantiate(spec.cluster, scope),
                          spec.shared_bytes ? spec.shared_bytes->size(scope, 0) : 0,
                          spec.cooperative};
  return {geometry, instantiate(spec.arguments, scope), spec.constants, spec.place};
}

}  // namespace gpubench
