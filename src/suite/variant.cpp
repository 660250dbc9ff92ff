#include "suite/variant.hpp"

#include <fmt/format.h>

#include "model/backend_traits.hpp"
#include "model/facts.hpp"
#include "model/roof_table.hpp"
#include "suite/flags.hpp"
#include "suite/problem.hpp"
#include "suite/sources.hpp"

namespace gpubench {
namespace {

using Strings = std::vector<std::string>;

void add_knobs(const Variant& variant, const Node& node, Vocabulary& names) {
  for (const std::string& knob : variant.knobs.names()) {
    if (contains(names.values, knob) || contains(names.buffers, knob)) {
      node.fail(fmt::format("the knob {} has the name of a size or a buffer; rename one", knob));
    }
    names.values.push_back(knob);
  }
  names.values = with_fact_names(names.values);
}

void add_conditions(const Node& node, const Vocabulary& names, Variant& variant) {
  const auto where = node.find("where");
  if (!where) return;
  std::ranges::move(parse_conditions(*where, names.values), std::back_inserter(variant.where));
}

std::string source_file(const Node& node, const Strings& extensions) {
  const fs::path file = node.existing_path();
  if (!contains(extensions, node.path().extension().string()) || !fs::is_regular_file(file)) {
    node.fail("give a file that ends in one of " + join(extensions));
  }
  return node.path().extension() == file.extension() ? file : node.path();
}

Strings kernel_suffixes() {
  Strings all;
  for (const BackendTraits& traits : backend_traits()) {
    std::ranges::copy_if(traits.kernel_suffixes, std::back_inserter(all),
                         [&](const std::string& suffix) { return !contains(all, suffix); });
  }
  return all;
}

void parse_code(const Node& node, const Vocabulary& names, Variant& variant) {
  const auto host = node.find("host");
  if (!host || node.find("source") || node.find("kernel")) {
    variant.source = source_file(node.at("source", R"("mine.cu")"), kernel_suffixes());
    variant.backend = traits_for_source(variant.source)->name;
    const Node kernels = node.at("kernel", R"("sgemm<TILE>")");
    for (const Node& kernel : kernels.items()) variant.kernels.push_back(kernel.text());
    if (!host && variant.kernels.size() != 1) {
      kernels.fail(R"(a launch has one kernel; for several, write a "host" variant)");
    }
  }
  if (!host) {
    variant.launch = parse_launch(node, names);
    return;
  }
  for (const char* key :
       {"grid", "block", "args", "shared", "cluster", "cooperative", "constants"}) {
    if (const auto stray = node.find(key))
      stray->fail("a host variant launches for itself; remove this");
  }
  constexpr std::string_view builtin_prefix = "builtin:";
  if (host->text().starts_with(builtin_prefix)) {
    variant.builtin = host->text().substr(builtin_prefix.size());
  } else {
    Strings suffixes = {".cpp", ".cc", ".so"};
    for (const BackendTraits& traits : backend_traits()) {
      if (traits.host_suffix.empty()) continue;
      suffixes.push_back(traits.host_suffix);
      if (host->path().extension() == traits.host_suffix) variant.backend = traits.name;
    }
    variant.host = source_file(*host, suffixes);
  }
}

void parse_compiler_settings(const Node& node, Variant& variant) {
  if (const auto macros = node.find("macros")) {
    for (const auto& [name, value] : macros->members()) {
      if (!is_identifier(name)) value.fail("a macro's name has only letters, digits and _");
      variant.macros.push_back({name, value.is_text() ? value.text() : value.expression().text()});
    }
  }
  if (const auto folders = node.find("include")) {
    for (const Node& folder : folders->items())
      variant.include_folders.push_back(folder.existing_path());
  }
  if (const auto flags = node.find("flags")) add_flags(*flags, variant);
}

void parse_placement(const Node& node, Variant& variant) {
  if (const auto memory = node.find("memory")) {
    variant.memory = memory->choice<Memory>("memory");
    if (variant.launch && variant.memory == Memory::pageable) {
      memory->fail(R"(a kernel cannot reach pageable memory; write a "host" variant that copies)");
    }
  }
  if (const auto roof = node.find("compute_roof")) {
    variant.compute_roof = roof->one_of("roof", compute_roof_names());
  }
  if (const auto products = node.find("products")) variant.products = products->count();
}

bool uses_name(const Node& node, const std::string& name) {
  if (node.is_text()) return has_identifier(node.text(), name);
  if (node.is_list())
    return std::ranges::any_of(node.items(),
                               [&](const Node& item) { return uses_name(item, name); });
  return node.is_object() && std::ranges::any_of(node.members(), [&](const auto& member) {
           return uses_name(member.second, name);
         });
}

// A misspelt knob would be swept, and have a winner. Host code asks for its own by name.
void require_knobs_used(const Node& node, const Variant& variant) {
  if (!variant.launch) return;
  Strings names = variant.knobs.names();
  std::erase_if(names, [&](const std::string& name) { return uses_name(node, name); });
  for (const std::string& name : absent_from_sources(variant.build_of(variant.source), names)) {
    node.fail(fmt::format(
        R"(neither the source nor this variant uses the knob {}; check its spelling, or name it in a "where")",
        name));
  }
}

// Puts the knobs' values in place of their names, and notes which were used.
std::string with_knobs(std::string_view kernel, const Bindings& knobs, Strings& used) {
  std::string result;
  while (!kernel.empty()) {
    const auto length = std::ranges::find_if_not(kernel, is_identifier_char) - kernel.begin();
    const std::string token(kernel.substr(0, std::max<std::size_t>(length, 1)));
    kernel.remove_prefix(token.size());
    const Value* value = find_value(knobs, token);
    if (value != nullptr) used.push_back(token);
    result += value != nullptr ? to_literal(*value) : token;
  }
  return result;
}

}  // namespace

Variant parse_variant(const Node& node, Vocabulary names) {
  node.allow_keys({"name",      "source",      "kernel",        "host",         "knobs",
                   "where",     "grid",        "block",         "args",         "shared",
                   "cluster",   "cooperative", "constants",     "macros",       "include",
                   "flags",     "device",      "memory",        "compute_roof", "products",
                   "tolerance", "vendor",      "reference_only"});
  Variant variant;
  variant.name = node.at("name", R"("mine")").text();
  variant.place = node.place();
  if (const auto knobs = node.find("knobs")) variant.knobs = Sweep(SweepKind::knobs, *knobs);
  add_knobs(variant, node, names);
  add_conditions(node, names, variant);
  parse_code(node, names, variant);
  parse_compiler_settings(node, variant);
  require_knobs_used(node, variant);
  parse_placement(node, variant);
  if (const auto tolerance = node.find("tolerance"))
    variant.tolerance = parse_tolerance(*tolerance);
  if (const auto vendor = node.find("vendor")) variant.vendor = vendor->flag();
  if (const auto only = node.find("reference_only")) variant.reference_only = only->flag();
  return variant;
}

Variant adapt_builtin(Variant variant, const Node& node, Vocabulary names) {
  variant.declares_backend = false;  // it was asked for by name, so its absence needs a reason
  add_knobs(variant, node, names);
  add_conditions(node, names, variant);
  if (const auto knobs = node.find("knobs")) {
    for (const auto& [name, values] : knobs->members()) variant.knobs.replace_values(name, values);
  }
  return variant;
}

Program instantiate(const Variant& variant, const Scope& scope, const std::string& device_backend) {
  Program program;
  program.shape = *scope.shape;
  program.knobs = *scope.knobs;
  // Only a reference runs on another back end than the device's, and that is the CPU.
  const std::string& backend = variant.backend.empty() ? device_backend : variant.backend;
  program.memory = backend == device_backend ? variant.memory : Memory::pageable;
  program.tolerance = variant.tolerance;
  program.builtin = variant.builtin;
  if (variant.launch) program.launch = instantiate(*variant.launch, scope);

  const auto build = [&](const std::string& source, std::string kernel) {
    Build one = variant.build_of(source);
    one.backend = backend;
    one.is_host = kernel.empty();
    one.kernel = std::move(kernel);
    return one;
  };
  if (!variant.host.empty()) program.host = build(variant.host, "");
  Strings template_arguments;
  for (const std::string& kernel : variant.kernels) {
    program.kernels.push_back(
        build(variant.source, with_knobs(kernel, program.knobs, template_arguments)));
  }
  for (const Binding& knob : program.knobs) {
    if (contains(template_arguments, knob.name)) continue;
    for (Build& kernel : program.kernels) kernel.macros.push_back(knob);
  }
  return program;
}

}  // namespace gpubench
