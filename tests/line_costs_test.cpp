// Stalls and counts recorded on an H100, of the kernels in scripts/timing/planted.cu.
#include "render/run_table.hpp"
#include "results/roofline.hpp"
#include "results/run_file.hpp"
#include "runs.hpp"

namespace gpubench {
namespace {

Run planted() {
  Run run = read_run(source_path("tests/data/lines.json"));
  for (Record& record : run.records) place_on_roofline(record, run.devices.at(0));
  return run;
}

TEST(LineCosts, EachPlantedFaultComesFirst) {
  const auto run = planted();
  ASSERT_EQ(run.records.size(), 10);
  for (const Record& record : run.records) {
    const SourceLine& first = record.lines.at(0);
    EXPECT_THAT(first.text, testing::EndsWith("// fault: " + name_of(record.cause.value())));
    EXPECT_THAT(record.diagnosis.value(),
                ContainsRegex("^headroom [0-9.]+x: [^(]*\\(" + place_of(first)));
  }
}

TEST(LineCosts, TheSharesAddUpToTheTimeAndToTheHeadroom) {
  for (const Record& record : planted().records) {
    double time = 0;
    double waste = 0;
    for (const SourceLine& line : record.lines) {
      EXPECT_LE(line.waste_share, line.time_share + 1e-12);
      time += line.time_share;
      waste += line.waste_share;
    }
    EXPECT_NEAR(time, 1, 0.005) << record.variant;
    EXPECT_NEAR(waste, 1 - 1 / record.headroom.value(), 0.005) << record.variant;
  }
}

TEST(LineCosts, TheTerminalQuotesThreeLines) {
  auto run = planted();
  run.records = {record_of(run, "transpose_tiles")};
  const std::string text = run_tables(run);
  EXPECT_THAT(text, ContainsRegex("waste +time\n +planted.cu:[0-9]+ [0-9.% ]+const float value = "
                                  "tile[^\n]*\n +\\^ bank conflicts: 32 times"));
  EXPECT_EQ(std::ranges::count(text, '^'), 3);
}

}  // namespace
}  // namespace gpubench
