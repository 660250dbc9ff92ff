#include "scale.hpp"
#include "tune/race.hpp"
#include "tune/search.hpp"

namespace gpubench {
namespace {

TEST_F(Scale, BestVerifiesAllAndNamesTheFastestThatIsRight) {
  const auto result =
      run_text(valley(R"({"A": [1, 0, 3, 5], "B": 2})", 20'000), exit_failure, "--best");
  ASSERT_EQ(result.records.size(), 4);
  EXPECT_EQ(record_of(result, "walk A=0 B=2").status, Status::wrong);
  const Record& loser = record_of(result, "walk A=5 B=2");
  EXPECT_EQ(loser.status, Status::ok);
  EXPECT_EQ(loser.race, Race::outraced);
  EXPECT_EQ(loser.samples_us.size(), 2);
  EXPECT_EQ(record_of(result, "walk A=3 B=2").race, Race::winner);
  EXPECT_THAT(last().out, testing::EndsWith("\"knobs\": {\"A\": 3, \"B\": 2}\n"));
}

TEST_F(Scale, ABudgetTriesOnlyPartOfALargeSpace) {
  const std::string knobs =
      R"({"A": {"from": 1, "to": 100, "step": 1}, "B": {"from": 1, "to": 100, "step": 1}})";
  const auto result = run_text(valley(knobs, 20), 0, "--best --budget 0.5 --seed 7");
  EXPECT_LT(result.records.size(), 1000);
  EXPECT_EQ(std::ranges::count(result.records, Race::winner, &Record::race), 1);
}

TEST_F(Scale, BestRefusesToRankWhatItCannotVerify) {
  write("s.json", replaced(suite(R"("right")"), R"("reference": "plain",)", ""));
  const Outcome outcome = gpubench("run --suite s.json --device cpu --best");
  EXPECT_EQ(outcome.exit_code, exit_bad_input);
  EXPECT_THAT(outcome.err, HasSubstr("has no reference"));
}

// Races over scripted times. `time_us` gets the knob, and whether the device rests.
struct ScriptedRace {
  ScriptedRace(
      int size,
      const std::function<std::pair<double, bool>(std::int64_t, bool)>& time_and_throttle) {
    std::vector<Configuration> field;
    for (int i = 0; i < size; ++i) field.push_back({nullptr, {{"i", i}}, ""});
    const auto measure = [&](const Configuration& one, const Method& method) {
      const std::int64_t i = as_integer(one.knobs[0].value).value();
      Record record{.knobs = one.knobs, .status = Status::ok};
      std::tie(record.time_us, record.throttled) = time_and_throttle(i, method.rests);
      record.samples_us = {record.time_us.value()};
      record.telemetry.throttle_reasons.emplace();
      ++measurements[i];
      return record;
    };
    standings.resize(size);
    race(field, {.measure = measure, .publish = [&](const Record& record) {
                   standings.at(as_integer(record.knobs[0].value).value()) = record.race.value();
                 }});
  }
  std::vector<Race> standings;
  std::map<std::int64_t, int> measurements;
};

TEST(Race, ReportsTiesAndMeasuresTheWinnerAfresh) {
  const std::array times = {150.0, 100.2, 100.0, 101.5};
  const ScriptedRace result(4, [&](std::int64_t i, bool) { return std::pair(times.at(i), false); });
  EXPECT_THAT(result.standings,
              ElementsAre(Race::outraced, Race::tie, Race::winner, Race::outraced));
  EXPECT_EQ(result.measurements, (std::map<std::int64_t, int>{{0, 1}, {1, 2}, {2, 3}, {3, 2}}));
}

TEST(Race, IsNotDecidedByThrottling) {
  const ScriptedRace result(3, [](std::int64_t i, bool rests) {
    const bool throttled = !rests && i > 0;
    return std::pair((110.0 - 5.0 * static_cast<double>(i)) * (throttled ? 1.3 : 1), throttled);
  });
  EXPECT_EQ(result.standings.back(), Race::winner);
}

TEST(Search, FollowsItsSeedAndClosesInOnTheBest) {
  std::vector<Configuration> space;
  for (int i = 0; i < 10'000; ++i) space.push_back({nullptr, {{"A", i / 100}, {"B", i % 100}}, ""});
  EXPECT_EQ(Search(space, 1).next(8, nullptr), Search(space, 1).next(8, nullptr));
  EXPECT_NE(Search(space, 1).next(8, nullptr), Search(space, 2).next(8, nullptr));

  const auto cost = [&](const Configuration* one) {
    return std::abs((one - space.data()) / 100 - 37) + std::abs((one - space.data()) % 100 - 81);
  };
  Search search(space, 1);
  const Configuration* best = space.data();
  for (int round = 0; round < 12; ++round) {
    best = std::ranges::min({best, std::ranges::min(search.next(32, best), {}, cost)}, {}, cost);
  }
  EXPECT_EQ(cost(best), 0);
}

}  // namespace
}  // namespace gpubench
