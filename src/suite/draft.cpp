#include "suite/draft.hpp"

#include <fmt/format.h>

#include "suite/document.hpp"
#include "suite/type_names.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

using Lines = std::vector<std::string>;
using Family = std::vector<const FoundKernel*>;

std::string mark(std::string_view what) { return dump(fmt::format("{}: {}", unfilled_mark, what)); }

bool is_size(const Declared& parameter) {
  const auto type = type_in_c(parameter.type);
  return parameter.indirections == 0 && type && is_integer(*type);
}

bool is_local(const Declared& parameter) { return parameter.type.starts_with("__local"); }

// Roles follow const only where the author has used it.
std::string buffer_line(const Declared& parameter, bool uses_const) {
  const bool is_vector =
      !type_in_c(parameter.type) &&
      std::string_view("234").find(parameter.type.back()) != std::string_view::npos;
  const auto type =
      type_in_c(is_vector ? parameter.type.substr(0, parameter.type.size() - 1) : parameter.type);
  const std::string role =
      !uses_const ? mark("in, out, inout or scratch") : dump(parameter.is_const ? "in" : "out");
  const bool may_hold_indices = type && is_integer(*type) && (parameter.is_const || !uses_const);
  const std::string range =
      may_hold_indices
          ? fmt::format(
                R"(, "range": [0, {}])",
                mark("one past the largest index or count; or remove the range, for all bits"))
          : "";
  return fmt::format(R"({}: {{"type": {}, "role": {}, "count": {}{}}})", dump(parameter.name),
                     type ? dump(*type) : mark("f32, f16, i32, ... for " + parameter.type), role,
                     mark(is_vector && type ? "how many " + name_of(*type) + ", not vectors"
                                            : "how many elements"),
                     range);
}

std::string argument(const Declared& parameter) {
  if (is_local(parameter)) return mark("the size of " + parameter.name + " in bytes");
  if (parameter.indirections > 1)
    return mark(parameter.name + " points to pointers, and needs a host variant");
  if (parameter.indirections == 1 || is_size(parameter)) return dump(parameter.name);
  return mark("a value for " + parameter.text);
}

std::string variant_text(const FoundKernel& kernel, const DraftSource& source) {
  Lines names;
  Lines knobs;
  for (const Declared& parameter : kernel.template_parameters) {
    names.push_back(parameter.name);
    const std::string& given = parameter.default_value;
    const bool is_number =
        !given.empty() && given.find_first_not_of("0123456789") == std::string::npos;
    knobs.push_back(fmt::format(
        "{}: [{}]", dump(parameter.name),
        is_number ? given : (given.empty() ? mark("values for " + parameter.text) : dump(given))));
  }
  Lines arguments;
  std::ranges::transform(kernel.parameters, std::back_inserter(arguments), argument);

  Lines lines = {"// " + declaration_of(kernel)};
  if (!kernel.launch.empty()) lines.push_back("// The file launches it as " + kernel.launch);
  lines.push_back(fmt::format(
      R"({{"name": {}, "source": {}, "kernel": {},)", dump(kernel.name), dump(source.file),
      dump(names.empty() ? kernel.name : fmt::format("{}<{}>", kernel.name, join(names)))));
  if (!source.include_folders.empty())
    lines.push_back(fmt::format(R"( "include": {},)", dump(source.include_folders)));
  if (!source.macros.empty())
    lines.push_back(fmt::format(R"( "macros": {},)", dump(source.macros)));
  Lines constants;
  for (const std::string& name : kernel.constants)
    constants.push_back(dump(name) + ": " + mark("a buffer to fill it from"));
  if (!constants.empty()) lines.push_back(fmt::format(R"( "constants": {{{}}},)", join(constants)));
  if (!knobs.empty()) lines.push_back(fmt::format(R"( "knobs": {{{}}},)", join(knobs)));
  lines.push_back(fmt::format(R"( "grid": [{}], "block": [{}],)",
                              mark("blocks, such as ceil_div(n, 256)"),
                              mark("threads, such as 256")));
  lines.push_back(fmt::format(R"( "args": [{}]}})", join(arguments)));
  return join(lines, "\n    ");
}

std::string suite_text(const Family& family, const DraftSource& source) {
  const std::vector<Declared>& parameters = family.front()->parameters;
  const bool uses_const =
      std::ranges::any_of(
          parameters, [](const Declared& one) { return one.indirections > 0 && one.is_const; }) ||
      std::ranges::count(parameters, 1, &Declared::indirections) == 0;
  Lines buffers;
  Lines sizes;
  for (const Declared& parameter : parameters) {
    if (parameter.indirections == 1 && !is_local(parameter))
      buffers.push_back(buffer_line(parameter, uses_const));
    if (is_size(parameter))
      sizes.push_back(fmt::format("{}: [{}]", dump(parameter.name), mark("sizes to try")));
  }
  Lines variants;
  for (const FoundKernel* kernel : family) variants.push_back(variant_text(*kernel, source));
  const std::string reference =
      family.size() > 1
          ? fmt::format(R"("reference": {},)",
                        mark("the variant that you trust; the others must agree with it"))
          : fmt::format(
                R"(// "reference": {},  // a variant that you trust; until then, records are unverified)",
                dump(family.front()->name));
  return fmt::format(R"({{
  "problem": {{
    "name": {},
    // "flops": "2 * n",  // places it on the roofline; so does --counters
    {}
    // Floats are random in [-1, 1); see "range", "value" and "file" for others. An output that the
    // kernel also reads is "inout". Give one that is a long sum its "sum_length".
    "buffers": {{
      {}
    }}
  }},
  "shapes": {{{}}},
  "variants": [
    {}
  ]
}})",
                     dump(family.front()->name), reference, join(buffers, ",\n      "), join(sizes),
                     join(variants, ",\n\n    "));
}

bool same_parameters(const FoundKernel& a, const FoundKernel& b) {
  const auto essence = [](const Declared& one) {
    return std::tie(one.name, one.type, one.indirections);
  };
  return std::ranges::equal(a.parameters, b.parameters, {}, essence, essence);
}

}  // namespace

std::string draft_suite(std::span<const FoundKernel> kernels, const DraftSource& source) {
  std::vector<Family> families;
  for (const FoundKernel& kernel : kernels) {
    const auto family = std::ranges::find_if(
        families, [&](const Family& one) { return same_parameters(*one.front(), kernel); });
    (family == families.end() ? families.emplace_back() : *family).push_back(&kernel);
  }
  Lines suites;
  for (const Family& family : families) suites.push_back(suite_text(family, source));
  const std::string body =
      suites.size() == 1 ? suites.front() : "[\n" + join(suites, ",\n\n") + "\n]";
  return fmt::format(
      "// Replace each string that opens with {}, and delete the kernels that you do not want.\n"
      "// Counts, grids and arguments are expressions of the sizes and knobs, such as \"m * "
      "n\".\n{}\n",
      unfilled_mark, body);
}

}  // namespace gpubench
