// Files as the release at 6eaaecd wrote or shipped them: data/6eaaecd. They never change.
#include "results/run_file.hpp"
#include "scale.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

using Released = Scale;

TEST_F(Released, ItsRunOpensWhole) {
  const fs::path file = source_path("tests/data/6eaaecd/run.json");
  Json stored = Json::parse(read_file(file));
  stored.erase("format");
  stored.erase("version");
  for (const Json& change : Json::diff(stored, Json(read_run(file))))
    EXPECT_EQ(change["op"], "add") << change;
}

TEST_F(Released, ItsSuitesRun) {
  shell("cp -r $SOURCE/tests/data/6eaaecd/configs . && ln -s $SOURCE/kernels .");
  const auto result = run(
      "--suite configs/matmul.json --suite configs/reduce.json --device cpu --set m=33 --set n=33 "
      "--set k=33");
  EXPECT_GE(result.records.size(), 8);
  EXPECT_THAT(statuses_of(result), testing::Each(Status::ok));
}

TEST_F(Released, AVariantBuiltWithItsHeaderRuns) {
  ASSERT_EQ(shell("c++ -std=c++17 -shared -fPIC -I$SOURCE/tests/data/6eaaecd/include "
                  "$SOURCE/tests/data/cpu/scale.cpp -o mine.so")
                .exit_code,
            0);
  const auto result = run_text(
      replaced(suite(R"("right")"), source_path("tests/data/cpu/scale.cpp").string(), "mine.so"));
  EXPECT_EQ(result.records[0].compiler, "prebuilt");
  EXPECT_THAT(statuses_of(result), testing::Each(Status::ok));
}

}  // namespace
}  // namespace gpubench
