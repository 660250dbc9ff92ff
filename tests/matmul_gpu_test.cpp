// The matmul ladders on a Hopper GPU: at awkward shapes, and split_fp16 on hostile inputs.
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "backend/backend.hpp"
#include "cli.hpp"

namespace gpubench {
namespace {

class OnHopper : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    if (choose_device("").compute_capability != 90) GTEST_SKIP() << "needs a Hopper GPU";
  }

  gpubench::Run run_without_failures(const std::string& arguments) {
    auto result = run(arguments);
    std::erase_if(result.records, [](const Record& record) {
      return record.reason.value_or("").find("the other CHUNK") != std::string::npos;
    });
    EXPECT_THAT(statuses_of(result), testing::Each(Status::ok)) << last().out;
    return result;
  }
};

// Each size is once off TMA's alignment and once on it, and k ends in the middle of a step.
const std::string awkward_shapes = " --set m=1,257 --set n=7,520 --set k=40,1001";

TEST_F(OnHopper, Fp32RungsAreRightAtAwkwardShapes) {
  run_without_failures("--suite matmul --variant pipelined,split_k,split_fp16" + awkward_shapes);
}

TEST_F(OnHopper, Bf16RungsAreRightAtAwkwardShapes) {
  run_without_failures("--suite matmul_bf16" + awkward_shapes);
}

TEST_F(OnHopper, PersistentBlocksFinishWritingTilesThatTakeFewSteps) {
  run_without_failures(
      "--suite matmul_bf16 --variant persistent --set BN=128,192,256 --set m=2900 "
      "--set n=3001,3008 --set k=8,136");
}

// Several tiles each way, and none of them divides these.
constexpr int m = 700;
constexpr int n = 901;
constexpr int k = 1030;

constexpr float infinity = std::numeric_limits<float>::infinity();

// Makes an element from its place and a random number in [-1, 1).
using Rule = float (*)(int row, int column, float random);

struct Inputs {
  const char* name;
  Rule a;
  Rule b;
};

float plain(int /*row*/, int /*column*/, float random) { return random; }

// From 1e-6 to 1e6.
float spread(int i) { return std::pow(10.0F, static_cast<float>(i % 13 - 6)); }

const std::vector<Inputs> hard_inputs = {
    {"ScalesThatCancelAlongK", [](int, int x, float r) { return r * spread(x); },
     [](int y, int, float r) { return r / spread(y); }},
    {"OneOutlierInAThatMeetsZeros",
     [](int y, int x, float r) { return y == 333 && x == 5 ? 1e12F : r; },
     [](int y, int, float r) { return y == 5 ? 0 : r; }},
    {"OneOutlierInTheLastColumnOfB", [](int, int x, float r) { return x == k - 1 ? 0 : r; },
     [](int y, int x, float r) { return y == k - 1 && x == n - 1 ? 1e12F : r; }},
    {"InfinitiesInA", [](int y, int x, float r) { return y % 300 == 99 && x == y ? infinity : r; },
     plain},
    {"InfinityInB", plain,
     [](int y, int x, float r) { return y == 7 && x == 450 ? -infinity : r; }},
    {"HugeTimesTiny", [](int, int, float r) { return r * 3e38F; },
     [](int, int, float r) { return r * 1e-36F; }},
    {"Subnormals", [](int, int, float r) { return r * 1e-40F; },
     [](int, int, float r) { return r * 1e20F; }},
    {"ScaledRowsAndColumns", [](int y, int, float r) { return r * spread(y); },
     [](int, int x, float r) { return r * spread(x); }},
    {"ElementsOfEveryMagnitude", [](int y, int x, float r) { return r * spread(x * y + x / 13); },
     [](int y, int x, float r) { return r * spread(x + y * y); }},
    {"ZeroRowsAndATriangle", [](int y, int x, float r) { return y % 9 == 0 || x > y ? 0 : r; },
     plain},
    {"AllPositive", [](int, int, float r) { return std::abs(r); },
     [](int, int, float r) { return std::abs(r); }},
};

std::string npy_matrix(int rows, int columns, Rule rule) {
  std::mt19937 generator(rows);
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::vector<float> values(static_cast<std::size_t>(rows) * columns);
  for (int i = 0; i < rows * columns; ++i)
    values[i] = rule(i / columns, i % columns, uniform(generator));
  return npy_file(
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {})}}", rows, columns),
      values);
}

class SplitFp16 : public OnHopper, public testing::WithParamInterface<Inputs> {};

TEST_P(SplitFp16, IsAsAccurateAsFp32) {
  write("a.npy", npy_matrix(m, k, GetParam().a));
  write("b.npy", npy_matrix(k, n, GetParam().b));
  std::string suite = read_file(source_path("configs/matmul.json"));
  suite = replaced(suite, R"("count": "m * k")", R"("file": "../a.npy")");
  suite = replaced(suite, R"("count": "k * n")", R"("file": "../b.npy")");
  fs::create_directory(path("configs"));
  fs::create_directory_symlink(source_path("kernels"), path("kernels"));
  write("configs/hard.json", suite);

  const auto result = run_without_failures(fmt::format(
      "--suite configs/hard.json --variant split_fp16,pipelined --set m={} --set n={} --set k={}",
      m, n, k));
  const auto fp32 = std::ranges::find(result.records, "pipelined", &Record::variant);
  ASSERT_NE(fp32, result.records.end());
  ASSERT_THAT(result.records, testing::Contains(testing::Field(&Record::variant, "split_fp16")));
  for (const Record& record : result.records) {
    // Tiles that fall back have exactly its error, but the norm is summed in any order.
    EXPECT_LE(record.relative_error.value(), 1.001 * fp32->relative_error.value());
  }
}

INSTANTIATE_TEST_SUITE_P(On, SplitFp16, testing::ValuesIn(hard_inputs),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace gpubench
