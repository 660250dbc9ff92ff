// Expressions and element types, against independent arithmetic.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "backend/harness/contents.hpp"
#include "model/number_fit.hpp"
#include "suite/expression.hpp"
#include "support/error.hpp"

namespace gpubench {
namespace {

Value value_of(const std::string& text, const Bindings& names = {}) {
  return Expression(text, "here").evaluate({&names});
}

TEST(Expressions, FollowC) {
  for (const auto& [text, expected] :
       std::vector<std::pair<std::string, Value>>{{"1 + 2 * 3", 7},
                                                  {"(1 + 2) * 3", 9},
                                                  {"10 - 3 - 2", 5},
                                                  {"(33 + 31) / 32", 2},
                                                  {"7 / 2.0", 3.5},
                                                  {"2 ** 3 ** 2", 512},
                                                  {"-2 ** 2", -4},
                                                  {"1 << 2 + 1", 8},
                                                  {"-7 >> 1", -4},
                                                  {"1e6", 1'000'000},
                                                  {"1 < 2 == 1", 1},
                                                  {"!0 && (0 || 2)", 1},
                                                  {"0 && 1 / 0", 0},
                                                  {"ceil_div(33, 32)", 2},
                                                  {"max(1, min(2.5, 3))", 2.5},
                                                  {"2**53 + 1", (std::int64_t{1} << 53) + 1}}) {
    EXPECT_EQ(value_of(text), expected) << text;
  }
}

TEST(Expressions, AreExactOrRefuse) {
  __extension__ using Wide = __int128;
  EXPECT_TRUE(rc::check([] {
    const auto any = rc::gen::resize(*rc::gen::inRange(0, 101), rc::gen::arbitrary<std::int64_t>());
    const std::int64_t a = *any;
    const std::int64_t b = *any;
    for (const auto& [text, exact] :
         {std::pair("a + b", Wide{a} + b), {"a - b", Wide{a} - b}, {"a * b", Wide{a} * b}}) {
      if (exact == static_cast<std::int64_t>(exact)) {
        RC_ASSERT(value_of(text, {{"a", a}, {"b", b}}) == Value(static_cast<std::int64_t>(exact)));
      } else {
        RC_ASSERT_THROWS_AS(value_of(text, {{"a", a}, {"b", b}}), InputError);
      }
    }
  }));
}

TEST(Expressions, AnyTextGivesANumberOrAnErrorWithItsPlace) {
  EXPECT_TRUE(rc::check([] {
    const std::string text =
        *rc::gen::container<std::string>(rc::gen::elementOf(std::string("019n.e+-*/%()<>=!&|, ")));
    try {
      RC_ASSERT(as_real(value_of(text, {{"n", 3}})).has_value());
    } catch (const InputError& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with("here: "));
    }
  }));
}

TEST(Elements, SmallFloatsHaveTheirPublishedValues) {
  using enum ElementType;
  EXPECT_EQ(decode(f16, 0x7bff), 65504);
  EXPECT_EQ(decode(f16, 0x0001), 0x1p-24);
  EXPECT_EQ(decode(bf16, 0xc049), -3.140625);
  EXPECT_EQ(decode(e4m3, 0x7e), 448);
  EXPECT_EQ(decode(e5m2, 0x7b), 57344);
  EXPECT_TRUE(std::isnan(decode(e4m3, 0x7f)) && std::isinf(decode(e5m2, 0x7c)));
  EXPECT_EQ(encode(f16, 1 + 0x1p-11), 0x3c00);  // ties go to even
  EXPECT_EQ(encode(f16, 1 + 0x3p-11), 0x3c02);
}

TEST(Elements, EveryNarrowValueRoundTrips) {
  using enum ElementType;
  for (const ElementType type : {f16, bf16, e4m3, e5m2, i16, i8, u16, u8}) {
    for (Bits bits = 0; bits <= all_ones(type); ++bits) {
      const double value = decode(type, bits);
      if (!std::isnan(value) && value != 0) {
        ASSERT_EQ(encode(type, value), bits);
      }
    }
  }
}

TEST(Elements, RandomOnesFillTheirRangeAndStayInside) {
  for (int number = 0; number <= static_cast<int>(ElementType::u8); ++number) {
    const auto type = static_cast<ElementType>(number);
    double sum = 0;
    for (Index i = 0; i < 4000; ++i) {
      const double value = decode(type, element_at(random_contents(type, 7, 2, 10), i));
      ASSERT_TRUE(value >= 2 && value < 10) << number;
      sum += value;
    }
    EXPECT_NEAR(sum / 4000, 5.5, 0.7) << number;
  }
}

TEST(Elements, AValueFitsOrIsRefused) {
  using enum ElementType;
  EXPECT_EQ(bits_if_it_fits(i32, -1), 0xffffffff);
  EXPECT_FALSE(bits_if_it_fits(i32, std::int64_t{1} << 31));
  EXPECT_FALSE(bits_if_it_fits(u64, -1));
  EXPECT_FALSE(bits_if_it_fits(i32, 1.5));
  EXPECT_FALSE(bits_if_it_fits(f16, 1e5));
  EXPECT_FALSE(bits_if_it_fits(e4m3, 1000));
}

}  // namespace
}  // namespace gpubench
