#include <fmt/format.h>

#include "scale.hpp"
#include "suite/npy.hpp"

namespace gpubench {
namespace {

class OwnProblem : public Scale {
 protected:
  template <class T>
  void write_npy(const std::string& name, const std::string& header, const std::vector<T>& values) {
    write(name, npy_file(header, values));
  }

  static std::string from_files() {
    const std::string text =
        replaced(replaced(suite(R"("right")"), R"("reference": "plain",)", ""), "1000", "6");
    return replaced(replaced(text, R"("role": "in")", R"("role": "in", "file": "x{n}.npy")"),
                    R"("count": "n", "role": "out")", R"("role": "out", "expected": "y.npy")");
  }

  void SetUp() override {
    Scale::SetUp();
    write_npy<float>("y.npy", "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }\n",
                     {2, 4, 6, 8, 10, 12});
  }
};

TEST_F(OwnProblem, TakesEveryTypeWithIndicesAndSeveralOutputs) {
  std::vector<std::string> suites;
  for (const std::string& type : enum_names<ElementType>()) {
    suites.push_back(
        fmt::format(R"({{"problem": {{"name": "{0}", "reference": "gather", "buffers": {{
        "table": {{"type": "{0}", "count": 50, "role": "in"}},
        "index": {{"type": "i32", "count": 999, "role": "in", "range": [0, 50]}},
        "picked": {{"type": "{0}", "count": 999, "role": "out", "tolerance": 0}},
        "hits": {{"type": "i32", "count": 50, "role": "inout", "value": 0}},
        "spare": {{"type": "u8", "count": 5, "role": "scratch"}}}}}},
      "shapes": {{"bytes": {1}}}, "sampling": {{"max_seconds": 0}}, "variants": {{"name": "gather", "host": "{2}", "knobs": {{"copy": [1, 2]}}}}}})",
                    type, size_of(enum_named<ElementType>(type).value()),
                    source_path("tests/data/cpu/gather.cpp").string()));
  }
  const auto result = run_text(fmt::format("[{}]", fmt::join(suites, ",")));
  EXPECT_EQ(statuses_of(result), std::vector(2 * suites.size(), Status::ok));
  EXPECT_EQ(result.records[0].bytes_read, 50 * 8 + 999 * 4 + 50 * 4);
  EXPECT_EQ(result.records[0].bytes_written, 999 * 8 + 50 * 4);
}

TEST_F(OwnProblem, ACaseRunsIfAnySuiteCanRunIt) {
  const std::string everywhere = suite(R"("right")");
  const std::string picky =
      replaced(everywhere, R"("name": "mine",)", R"("name": "mine", "where": "n < 10",)");
  const std::string other_code =
      replaced(picky, R"("name": "mine",)", R"("name": "mine", "macros": {"SMALL": 1},)");
  for (const std::string& skipping : {picky, other_code}) {
    for (const std::string& both : {skipping + ',' + everywhere, everywhere + ',' + skipping})
      EXPECT_THAT(statuses_of(run_text('[' + both + ']')), ElementsAre(Status::ok, Status::ok));
  }
  EXPECT_THAT(statuses_of(run_text('[' + picky + ',' + picky + ']')),
              ElementsAre(Status::ok, Status::skipped));
}

TEST_F(OwnProblem, AnInoutBufferIsRestoredBeforeEveryRun) {
  const std::string text =
      replaced(suite(R"("adds")"), R"("role": "out")", R"("role": "inout", "value": 0)");
  EXPECT_EQ(run_text(text).records[1].status, Status::ok);
}

TEST_F(OwnProblem, ReadsNpyInEitherOrderAndOfAnotherType) {
  write_npy<float>("x6.npy", "{'descr': '<f4', 'fortran_order': False, 'shape': (6,), }\n",
                   {1, 2, 3, 4, 5, 6});
  EXPECT_THAT(statuses_of(run_text(from_files())), testing::Each(Status::ok));
  write_npy<double>("x6.npy", "{'descr': '<f8', 'fortran_order': True, 'shape': (2, 3), }\n",
                    {1, 4, 2, 5, 3, 6});
  EXPECT_THAT(statuses_of(run_text(from_files())), testing::Each(Status::ok));
  write_npy<std::int64_t>("x6.npy", "{'descr': '<i8', 'fortran_order': False, 'shape': (2, 3), }\n",
                          {1, 4, 2, 5, 3, 6});
  EXPECT_THAT(run_text(from_files(), exit_failure).records[0].reason.value(),
              HasSubstr("y[1] = 8, expected 4"));
}

TEST_F(OwnProblem, ReadsAComplexNpyAsPairsInEitherOrder) {
  write_npy<double>("x6.npy", "{'descr': '<c16', 'fortran_order': False, 'shape': (3,), }\n",
                    {1, 2, 3, 4, 5, 6});
  EXPECT_THAT(statuses_of(run_text(from_files())), testing::Each(Status::ok));
  write_npy<float>("z.npy", "{'descr': '<c8', 'fortran_order': True, 'shape': (2, 2), }\n",
                   {1, 2, 5, 6, 3, 4, 7, 8});
  const std::vector<char> bytes = read_npy(path("z.npy"), ElementType::f32);
  EXPECT_THAT(std::span(reinterpret_cast<const float*>(bytes.data()), bytes.size() / 4),
              ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
}

TEST_F(OwnProblem, AnUnsignedNpyKeepsItsBitsOrIsRefused) {
  const std::string header = "{'descr': '<u8', 'fortran_order': False, 'shape': (1,), }\n";
  constexpr std::uint64_t odd = (std::uint64_t{1} << 62) + 1;
  write_npy<std::uint64_t>("u.npy", header, {odd});
  EXPECT_EQ(
      *reinterpret_cast<const std::uint64_t*>(read_npy(path("u.npy"), ElementType::i64).data()),
      odd);
  write_npy<std::uint64_t>("u.npy", header, {2 * odd});
  EXPECT_THROW(read_npy(path("u.npy"), ElementType::i64), InputError);
}

TEST_F(OwnProblem, OtherSpellingsOfTypesAndSizesGetTheRightSuggestion) {
  const auto error_of = [&](const std::string& from, const std::string& to) {
    write("s.json", replaced(suite(R"("right")"), from, to));
    return gpubench("check --suite s.json --arch cpu").err;
  };
  for (const auto& [spelling, type] :
       std::map<std::string, std::string>{{"float", "f32"},
                                          {"double", "f64"},
                                          {"np.float64", "f64"},
                                          {"np.float", "f64"},
                                          {"torch.float", "f32"},
                                          {"torch.bfloat16", "bf16"},
                                          {"half", "f16"},
                                          {"FP16", "f16"},
                                          {"<f4", "f32"},
                                          {"i4", "i32"},
                                          {"torch.long", "i64"},
                                          {"uint8_t", "u8"},
                                          {"unsigned int", "u32"},
                                          {"int64", "i64"},
                                          {"torch.float8_e4m3fn", "e4m3"},
                                          {"complex64", "f32"}}) {
    EXPECT_THAT(error_of("f32", spelling), HasSubstr("did you mean \"" + type + '"')) << spelling;
  }
  EXPECT_THAT(error_of("1000", R"("4k")"), HasSubstr("write 4 * 2**10, or 4e3"));
  EXPECT_THAT(error_of("1000", R"("2 * 1 MiB")"), HasSubstr("has 1 MiB; write 1 * 2**20\n"));
}

TEST_F(OwnProblem, RefusesAnNpyThatDoesNotSuit) {
  write("s.json", from_files());
  for (const auto& [header, message] : std::map<std::string, std::string>{
           {"{'descr': '<f4', 'fortran_order': False, 'shape': (5,), }",
            "holds 5 elements, but the count is 6"},
           {"{'descr': '<f4', 'fortran_order': False, 'shape': (7,), }", "is cut short"},
           {"{'descr': '>f4', 'fortran_order': False, 'shape': (6,), }", "little-endian"}}) {
    write_npy<float>("x6.npy", header, {1, 2, 3, 4, 5, 6});
    const Outcome outcome = gpubench("run --suite s.json --device cpu");
    EXPECT_EQ(outcome.exit_code, exit_bad_input);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("s.json: problem.buffers.x: "), HasSubstr(message)));
  }
}

TEST_F(OwnProblem, InputsRoundedToTf32FailAsFp32) {
  write("tf32.cpp", R"(#include <bit>
    #include <gpubench/variant.hpp>
    float rounded(float x) { return std::bit_cast<float>((std::bit_cast<unsigned>(x) + 0x1000) & ~0x1fffU); }
    gpubench::Work prepare(const gpubench::Case& c) {
      return [a = c.buffer<float>("a"), b = c.buffer<float>("b"), out = c.buffer<float>("c"), k = c.integer("k")] {
        for (int i = 0; i < 64; ++i) {
          double sum = 0;
          for (int j = 0; j < k; ++j) sum += rounded(a[i / 8 * k + j]) * rounded(b[j * 8 + i % 8]);
          out[i] = sum;
        }
      };
    }
    GPUBENCH_CPU_VARIANT(prepare))");
  const auto result =
      run_text(R"({"problem": "matmul", "shapes": {"m": 8, "n": 8, "k": [1, 333, 8192]},
                                   "variants": {"name": "tf32", "host": "tf32.cpp"}})",
               exit_failure);
  EXPECT_THAT(statuses_of(result), ElementsAre(Status::wrong, Status::wrong, Status::wrong));
  EXPECT_THAT(result.records[2].reason.value(), HasSubstr("looks like rounding"));
}

}  // namespace
}  // namespace gpubench
