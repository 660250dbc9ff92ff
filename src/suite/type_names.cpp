#include "suite/type_names.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <regex>

namespace gpubench {
namespace {

std::string quoted_name(ElementType type) { return '"' + name_of(type) + '"'; }

// What to write instead, or nothing if it is no spelling that is known.
std::optional<std::string> advice_on(const std::string& spelling) {
  static const std::regex library(
      R"((torch|jnp|np|numpy|cp|cupy|tl|ml_dtypes|at|c10|cutlass)(\.|::))");
  static const std::regex sized(R"((?:(u)int|(i)nt|(f)(?:loat|p)?|(bf)(?:loat)?)(\d+)(?:_t)?)",
                                std::regex::icase);
  static const std::regex numpy_code(R"([<|=]?([fiu])([1248]))");
  static const std::regex fp8(R"((?:float8?|fp8)_?(e4m3|e5m2)(?:fn|_t)?)");
  const std::string bare = std::regex_replace(spelling, library, "");
  const bool is_numpy = spelling.starts_with("np.") || spelling.starts_with("numpy.");
  std::smatch match;
  std::optional<ElementType> type = type_in_c(bare);
  if (is_numpy && (bare == "float" || bare == "float_")) return R"("f64")";
  if (is_numpy && (bare == "int" || bare == "int_")) return R"("i64")";
  if (bare == "f8" || bare == "fp8" || bare == "float8")
    return R"("e4m3" or "e5m2"; or "f64", if it is NumPy's code)";
  if (bare == "single") return R"("f32")";
  if (bare == "bool" || bare == "bool_") return R"("u8", with "range": [0, 2])";
  if (contains(std::array{"complex64", "cfloat", "float2", "cuComplex", "c8"}, bare))
    return R"("f32", with twice the count)";
  if (contains(std::array{"complex128", "cdouble", "double2", "cuDoubleComplex", "c16"}, bare))
    return R"("f64", with twice the count)";
  if (std::regex_match(bare, match, fp8)) {
    type = enum_named<ElementType>(match.str(1));
  } else if (std::regex_match(bare, match, numpy_code)) {
    type = enum_named<ElementType>(match.str(1) + std::to_string(8 * std::stoi(match[2])));
  } else if (std::regex_match(bare, match, sized)) {
    type = enum_named<ElementType>(boost::to_lower_copy(match.format("$1$2$3$4$5")));
  }
  return type ? std::optional(quoted_name(*type)) : std::nullopt;
}

}  // namespace

std::optional<ElementType> type_in_c(const std::string& spelling) {
  using enum ElementType;
  static const std::vector<std::pair<std::regex, ElementType>> spellings = {
      {std::regex("double"), f64},
      {std::regex("float"), f32},
      {std::regex("(__|nv_)?half"), f16},
      {std::regex("(__)?nv_bfloat16"), bf16},
      {std::regex("__nv_fp8_e4m3"), e4m3},
      {std::regex("__nv_fp8_e5m2"), e5m2},
      {std::regex("(signed )?long( long)?( int)?|(std::)?(int64_t|ptrdiff_t|ssize_t)"), i64},
      {std::regex("(signed )?int|(std::)?int32_t"), i32},
      {std::regex("short( int)?|(std::)?int16_t"), i16},
      {std::regex("(signed )?char|(std::)?int8_t"), i8},
      {std::regex("unsigned long( long)?( int)?|long unsigned int|ulong|(std::)?(uint64_t|size_t)"),
       u64},
      {std::regex("unsigned( int)?|uint|(std::)?uint32_t"), u32},
      {std::regex("unsigned short|ushort|(std::)?uint16_t"), u16},
      {std::regex("unsigned char|uchar|(std::)?uint8_t"), u8}};
  for (const auto& [pattern, element] : spellings) {
    if (std::regex_match(spelling, pattern)) return element;
  }
  return std::nullopt;
}

ElementType parse_type(const std::string& name, const Node& place) {
  if (const auto type = enum_named<ElementType>(name)) return *type;
  if (const auto advice = advice_on(name))
    place.fail(fmt::format(R"(unknown type "{}"; did you mean {}?)", name, *advice));
  place.fail(unknown_name("type", name, enum_names<ElementType>()));
}

}  // namespace gpubench
