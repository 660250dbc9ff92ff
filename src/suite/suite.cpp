#include "suite/suite.hpp"

#include <fmt/format.h>

#include "model/backend_traits.hpp"
#include "suite/placement.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"

namespace gpubench {
namespace {

std::vector<Suite> load_builtin_file(const std::string& file) {
  std::vector<Suite> suites = load_suite_file(builtin_root() / file, file);
  for (Suite& suite : suites) suite.is_builtin = true;
  return suites;
}

std::vector<Suite> load_builtin(const std::string& name) {
  return load_builtin_file(fmt::format("configs/{}.json", name));
}

std::vector<Suite> load_builtin_folder(const fs::path& folder) {
  std::vector<Suite> suites;
  for (const EmbeddedFile& file : embedded_files()) {
    if (fs::path(file.path).parent_path() != folder) continue;
    std::ranges::move(load_builtin_file(std::string(file.path)), std::back_inserter(suites));
  }
  return suites;
}

std::vector<std::string> names_of(const std::vector<Variant>& variants) {
  std::vector<std::string> names;
  for (const Variant& variant : variants) {
    if (!contains(names, variant.name)) names.push_back(variant.name);
  }
  return names;
}

Vocabulary vocabulary_of(const Suite& suite) {
  Vocabulary names{suite.shapes.names(), {}};
  for (const BufferSpec& buffer : suite.problem.buffers) names.buffers.push_back(buffer.name);
  return names;
}

// A built-in problem fixes the names of the sizes. Others are allowed only as helpers.
Sweep parse_builtin_shapes(const Node& node, const std::vector<std::string>& required) {
  Sweep shapes(SweepKind::shapes, node);
  const Node first = node.items().front();
  for (const std::string& name : shapes.names()) {
    if (contains(required, name) || shapes.derives_from(name)) continue;
    first.fail(unknown_name("key", name, required));
  }
  for (const std::string& name : required) first.at(name, "1024");
  return shapes;
}

bool defines_code(const Node& node) {
  return std::ranges::any_of(node.members(), [](const auto& member) {
    return !contains(std::array{"name", "knobs", "where"}, member.first);
  });
}

// The variants that one entry stands for: itself, or a built-in one for each back end.
std::vector<Variant> variants_of(const Node& node, const std::vector<Variant>& builtins,
                                 const Vocabulary& names) {
  if (builtins.empty() || defines_code(node)) return place(parse_variant(node, names), node);
  const std::string name =
      node.at("name", R"("tiled")").one_of("built-in variant", names_of(builtins));
  // The back ends' knobs differ, so the entry need only suit one of them.
  std::vector<Variant> adapted;
  std::optional<InputError> first_error;
  for (const Variant& builtin : builtins) {
    if (builtin.name != name) continue;
    try {
      adapted.push_back(adapt_builtin(builtin, node, names));
    } catch (const InputError& error) {
      if (!first_error) first_error = error;
    }
  }
  if (adapted.empty() && first_error) throw InputError(*first_error);
  return adapted;
}

void add_variants(const Node& list, const std::vector<Variant>& builtins, Suite& suite) {
  for (const Node& node : list.items()) {
    for (Variant& variant : variants_of(node, builtins, vocabulary_of(suite))) {
      for (const Variant& other : suite.variants) {
        if (other.name == variant.name &&
            (variant.backend.empty() || other.runs_on(variant.backend))) {
          node.fail(fmt::format("the name \"{}\" is already taken; rename one", variant.name));
        }
      }
      suite.variants.push_back(std::move(variant));
    }
  }
  if (suite.variants.empty()) list.fail("the list is empty; give at least one variant");
}

void find_references(const Node& problem, Suite& suite) {
  if (const auto reference = problem.find("reference")) {
    reference->one_of("variant", names_of(suite.variants));
  }
  for (const Variant& variant : suite.variants) {
    const bool is_reference = variant.name == suite.problem.reference;
    if (is_reference) suite.references.push_back(variant);
    const bool writes_other_types = std::ranges::any_of(
        suite.problem.buffers,
        [](const auto& buffer) { return buffer.reference_type != buffer.type; });
    if (variant.reference_only && !is_reference) {
      throw InputError(variant.place +
                       R"(: it would never run; name it as the problem's "reference")");
    }
    if (is_reference && writes_other_types && !variant.reference_only) {
      throw InputError(variant.place +
                       R"(: it writes a "reference_type"; add "reference_only": true)");
    }
  }
  std::erase_if(suite.variants, [](const Variant& variant) { return variant.reference_only; });
  if (suite.variants.empty())
    problem.fail(R"(its only variant is "reference_only"; add one to time)");
}

void parse_sampling(const Node& node, SamplingRule& rule) {
  node.allow_keys({"min_samples", "max_seconds", "precision"});
  if (const auto floor = node.find("min_samples")) {
    rule.min_samples = floor->count();
    if (rule.min_samples < 2) floor->fail("an interval needs two samples; give 2 or more");
  }
  if (const auto budget = node.find("max_seconds"))
    rule.max_seconds = budget->formula({}).amount({});
  if (const auto precision = node.find("precision"))
    rule.precision = precision->formula({}).amount({});
}

Suite parse_suite(const Node& node) {
  if (node.find("records")) node.fail("this is a run, not a suite; `gpubench export` reads runs");
  node.allow_keys({"description", "problem", "shapes", "variants", "sampling"});
  const Node problem = node.at("problem", R"("matmul")");
  const auto shapes = node.find("shapes");
  Suite suite;
  if (problem.is_text()) {
    suite = load_builtin(problem.one_of("problem", builtin_suite_names())).front();
    if (shapes) suite.shapes = parse_builtin_shapes(*shapes, suite.shapes.names());
    if (const auto variants = node.find("variants")) {
      add_variants(*variants, std::exchange(suite.variants, {}), suite);
      if (std::ranges::any_of(suite.variants, &Variant::reference_only))
        variants->fail(R"(a built-in problem has its own reference; remove "reference_only")");
    }
  } else {
    if (shapes) suite.shapes = Sweep(SweepKind::shapes, *shapes);
    suite.problem = parse_problem(problem, suite.shapes.names());
    add_variants(node.at("variants", R"([{"name": "mine", "source": "mine.cu", ...}])"), {}, suite);
    find_references(problem, suite);
  }
  if (const auto description = node.find("description")) suite.description = description->text();
  if (const auto sampling = node.find("sampling")) parse_sampling(*sampling, suite.sampling);
  suite.digest = node.digest();
  return suite;
}

}  // namespace

std::vector<Suite> load_suite_file(const fs::path& file, const std::string& label) {
  const Node root = Node::load(file, label);
  std::vector<Suite> suites;
  for (const Node& node : root.items()) suites.push_back(parse_suite(node));
  if (suites.empty()) root.fail("the list is empty; give at least one suite");
  return suites;
}

std::vector<Suite> load_suites(const std::string& name) {
  const std::vector<std::string> builtins = builtin_suite_names();
  if (contains(builtins, name)) return load_builtin(name);
  if (name == "all") return load_builtin_folder("configs");
  if (name == "roofs") return load_roof_suites();
  if (traits_for_source(name) != nullptr) {
    throw InputError(
        fmt::format("{0} is not a suite; `gpubench init {0}` writes one for it", name));
  }
  if (is_identifier(name) && !fs::exists(name)) {
    throw InputError(unknown_name("suite", name, builtins) + "; or give `all`, or a file");
  }
  return load_suite_file(name, name);
}

std::vector<Suite> load_roof_suites() { return load_builtin_folder("configs/roofs"); }

std::vector<Suite> load_streaming_suites() { return load_builtin_folder("configs/curve"); }

std::vector<std::string> builtin_suite_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    const fs::path path = file.path;
    if (path.parent_path() == "configs") names.push_back(path.stem());
  }
  return names;
}

}  // namespace gpubench
