#include <fmt/format.h>

#include "runs.hpp"

namespace gpubench {
namespace {

using Verdicts = std::map<std::string, std::string>;  // by variant

class Compare : public Runs {
 protected:
  void save_sides(std::vector<Record> before, std::vector<Record> after) const {
    save("base.json", run_of(std::move(before)));
    save("new.json", run_of(std::move(after)));
  }

  void save_repeats(const std::string& folder, const std::vector<double>& times_us) const {
    for (std::size_t i = 0; i < times_us.size(); ++i) {
      save(fmt::format("{}/{}.json", folder, i), run_of({timed("a", times_us[i])}));
    }
  }

  Verdicts verdicts(int exit_code, const std::string& arguments = "base.json new.json") const {
    const Json comparison = json_from("compare " + arguments, exit_code);
    Verdicts found;
    for (const Json& one : comparison.at("cases")) found[one.at("variant")] = one.at("verdict");
    return found;
  }
};

TEST_F(Compare, GivesEachVerdictInTheTable) {
  save_sides({timed("same", 100), timed("slow", 100), timed("quick", 100), timed("near", 100),
              timed("broken", 100), timed("gone", 100), ended("mended", Status::wrong)},
             {timed("fresh", 50), timed("mended", 70), ended("broken", Status::wrong),
              timed("near", 101.4), timed("quick", 90), timed("slow", 110), timed("same", 100.1)});
  const Outcome outcome = gpubench("compare base.json new.json");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out,
              ContainsRegex(" failed +copy n=1024 broken +100.0 us +wrong: the reason\n"
                            " +missing +copy n=1024 gone +100.0 us\n"
                            " +slower +copy n=1024 slow +100.0 us +110.0 us +\\+10.0% .*\n"
                            " +faster +copy n=1024 quick +100.0 us +90.00 us +-10.0% .*\n"
                            " +undecided +copy n=1024 near .* try [0-9]+ runs a side\n"
                            " +fixed +copy n=1024 mended +70.00 us\n"
                            " +added +copy n=1024 fresh +50.00 us\n"
                            " +same +copy n=1024 same .*\n\n3 regressions: 1 failed, "));
}

TEST_F(Compare, PassesWhatIsNotARegression) {
  save_sides({timed("a", 100), ended("b", Status::crashed), ended("c", Status::skipped)},
             {timed("a", 50), ended("b", Status::crashed), timed("d", 1)});
  EXPECT_EQ(verdicts(0),
            (Verdicts{{"a", "faster"}, {"b", "untimed"}, {"c", "untimed"}, {"d", "added"}}));
}

TEST_F(Compare, NeverPassesWhatItSawAndCouldNotRuleOut) {
  Record wide = timed("a", 1009);
  wide.interval_us = {100, 1900};
  wide.samples_us = {300, 700, 1009, 1300, 1700};
  Record throttled = timed("a", 150);
  throttled.throttled = true;
  for (const Record& seen : {wide, throttled}) {
    std::vector<Record> before = {timed("a", 100)};
    std::vector<Record> after = {seen};
    for (int i = 0; i < 300; ++i) before.push_back(after.emplace_back(timed("b", 900, {{"i", i}})));
    save_sides(before, after);
    const Outcome outcome = gpubench("compare base.json new.json");
    EXPECT_EQ(outcome.exit_code, exit_likely_regression);
    EXPECT_THAT(
        outcome.out,
        ContainsRegex(
            "undecided .* likely slower; .*try [0-9]+ runs a side.*\n1 likely regression: "));
  }
}

TEST_F(Compare, TheLastLineSaysWhatCouldHaveGoneUnseen) {
  save_sides({timed("long", 1000), timed("short", 2)}, {timed("long", 1000), timed("short", 2)});
  const double unseen = json_from("compare base.json new.json")["unseen_slowdown"];
  EXPECT_NEAR(unseen, 0.19, 0.01);  // the short one's: 0.12 us a side, at 95%
  EXPECT_THAT(gpubench("compare base.json new.json").out,
              testing::EndsWith(fmt::format("a slowdown of up to {:.1f}% could have gone unseen\n",
                                            100 * unseen)));
}

TEST_F(Compare, ANewFailureOrALostVerificationIsARegression) {
  Record unverified = timed("a", 100);
  unverified.status = Status::unverified;
  save_sides({timed("a", 100), ended("b", Status::skipped)},
             {unverified, ended("b", Status::crashed), ended("c", Status::wrong)});
  EXPECT_EQ(verdicts(1), (Verdicts{{"a", "failed"}, {"b", "failed"}, {"c", "failed"}}));
  EXPECT_EQ(verdicts(0, "new.json new.json").at("a"), "same");
}

TEST_F(Compare, NamesADifferenceInTheInputs) {
  Record before = timed("a", 100);
  Record after = before;
  before.inputs = "x drawn from [-1, 1)";
  after.inputs = "x fixed at 0";
  save_sides({before}, {after});
  EXPECT_THAT(gpubench("compare base.json new.json").out,
              AllOf(HasSubstr("other inputs: x fixed at 0, and was x drawn from [-1, 1)"),
                    HasSubstr("note: the inputs differ in 1 case")));
}

TEST_F(Compare, NamesUtf16AndCsvAsTheCause) {
  save_sides({timed("a", 100)}, {timed("a", 100)});
  shell(
      "iconv -t UTF-16 new.json > marked.json; iconv -t UTF-16BE new.json > bare.json; gpubench "
      "export new.json --format csv > new.csv");
  for (const std::string file : {"marked.json", "bare.json"})
    EXPECT_THAT(refusal_of("compare base.json " + file), HasSubstr(file + ": saved as UTF-16"));
  EXPECT_THAT(refusal_of("check --suite marked.json"), HasSubstr("saved as UTF-16"));
  EXPECT_THAT(refusal_of("compare base.json new.csv"), HasSubstr("new.csv: this is CSV"));
}

TEST_F(Compare, ACaseThatIsNowSkippedIsMissing) {
  save_sides({timed("a", 100)}, {ended("a", Status::skipped)});
  EXPECT_EQ(verdicts(1), (Verdicts{{"a", "missing"}}));
}

TEST_F(Compare, ASignificantChangeBelowTheThresholdIsNoRegression) {
  save_sides({timed("a", 100)}, {timed("a", 106)});
  EXPECT_EQ(verdicts(1).at("a"), "slower");
  EXPECT_EQ(verdicts(0, "base.json new.json --threshold 10%").at("a"), "same");
  for (const std::string bad : {"nan", "-1", "many"}) {
    EXPECT_THAT(refusal_of("compare base.json new.json --threshold=" + bad),
                HasSubstr("threshold"));
  }
}

TEST_F(Compare, DoubtsShortWideAndDisturbedCases) {
  Record wide = timed("wide", 110);
  wide.interval_us = {95, 125};
  Record shared = timed("shared", 110);
  shared.telemetry.other_processes = 1;
  save_sides({timed("short", 1), timed("wide", 100), timed("shared", 100)},
             {timed("short", 1.2), wide, shared});
  EXPECT_EQ(verdicts(0),
            (Verdicts{{"short", "undecided"}, {"wide", "undecided"}, {"shared", "undecided"}}));
  EXPECT_THAT(gpubench("compare base.json new.json").out, HasSubstr("the device was shared"));
}

TEST_F(Compare, AsksMoreOfOneCaseAmongMany) {
  std::vector<Record> before = {timed("a", 20)};
  std::vector<Record> after = {timed("a", 20.8)};
  save_sides(before, after);
  EXPECT_EQ(verdicts(1).at("a"), "slower");
  for (int i = 0; i < 2000; ++i) before.push_back(after.emplace_back(timed("b", 9, {{"i", i}})));
  save_sides(before, after);
  EXPECT_EQ(verdicts(4).at("a"), "undecided");
}

TEST_F(Compare, RepeatsTightenAVerdictOrShowItsNoise) {
  save_repeats("base", {10, 10.01, 9.99, 10, 10.02, 9.98, 10, 10});
  save_repeats("new", {10.4, 10.41, 10.39, 10.4, 10.42, 10.38, 10.4, 10.4});
  EXPECT_EQ(verdicts(0, "base/0.json new/0.json").at("a"), "undecided");
  EXPECT_EQ(verdicts(1, "base new").at("a"), "slower");

  save_repeats("wild", {100, 80, 120});
  save_repeats("wilder", {110, 130, 90});
  EXPECT_EQ(verdicts(1, "wild/0.json wilder/0.json").at("a"), "slower");
  EXPECT_EQ(verdicts(0, "wild wilder").at("a"), "undecided");
}

TEST_F(Compare, DoesNotBlameTheCodeForTheClock) {
  const auto at = [](Record record, double clock_mhz) {
    record.clock_mhz = clock_mhz;
    return record;
  };
  save_sides(
      {at(timed("clock", 100), 2080), at(timed("both", 100), 2080), at(timed("hidden", 100), 1980)},
      {at(timed("clock", 105), 1980), at(timed("both", 110), 1980),
       at(timed("hidden", 100), 2080)});
  EXPECT_EQ(verdicts(1),
            (Verdicts{{"clock", "undecided"}, {"both", "slower"}, {"hidden", "undecided"}}));
  EXPECT_THAT(gpubench("compare base.json new.json").out, HasSubstr("the clock moved by -4.8%"));
}

TEST_F(Compare, AllowsForWhereLargeBuffersLieUnlessThatIsFixed) {
  for (const bool fixed : {false, true}) {
    for (const auto& [name, time_us] : {std::pair("base.json", 1000), {"new.json", 1030}}) {
      gpubench::Run made = run_of({timed("a", time_us)});
      made.devices[0].caches = {{"l2", 50'000'000}};
      made.records[0].bytes = 5e8;
      made.records[0].fixed_addresses = fixed;
      save(name, made);
    }
    EXPECT_EQ(verdicts(fixed ? 1 : 0).at("a"), fixed ? "slower" : "undecided");
  }
}

TEST_F(Compare, CopiesOfARunAreNotRepeats) {
  for (const auto& [folder, time_us] : {std::pair("base/", 10.0), {"new/", 10.4}}) {
    Record record = timed("a", time_us);
    record.samples_us = {time_us, time_us};
    for (const std::string name : {"1", "2", "3", "4", "5"})
      save(folder + name + ".json", run_of({record}));
  }
  EXPECT_EQ(verdicts(0, "base new").at("a"), "undecided");
}

TEST_F(Compare, AFolderMayAlsoHoldSuitesAndARunThatIsStarting) {
  save("runs/a.json", run_of({timed("a", 100)}));
  write("runs/suite.json", R"(/* mine */ {"problem": "saxpy"})");
  write("runs/b.json.journal", "");
  EXPECT_EQ(verdicts(0, "runs runs").at("a"), "same");
  EXPECT_THAT(refusal_of("compare runs runs/suite.json"), HasSubstr("this is a suite"));
}

TEST_F(Compare, AllowsForAnotherCardOfTheModel) {
  save_sides({timed("a", 8)}, {timed("a", 8.48)});
  EXPECT_EQ(verdicts(1).at("a"), "slower");
  write("new.json", replaced(read_file(path("new.json")), R"("uuid": "0")", R"("uuid": "1")"));
  EXPECT_EQ(verdicts(0).at("a"), "undecided");
  EXPECT_THAT(gpubench("compare base.json new.json").out, HasSubstr("note: not the same card"));
}

// The times of reduce's `shuffles` on two H100s, and then a slowdown that no card explains.
TEST_F(Compare, BlamesAnotherCardForEightPercentButNotForTwenty) {
  for (const auto& [time_us, exit_code] : {std::pair(1054.0, 4), {1174.0, 1}}) {
    std::vector<Record> before = {timed("a", 978.5)};
    std::vector<Record> after = {timed("a", time_us)};
    for (int i = 0; i < 300; ++i) before.push_back(after.emplace_back(timed("b", 9, {{"i", i}})));
    save_sides(before, after);
    write("new.json", replaced(read_file(path("new.json")), R"("uuid": "0")", R"("uuid": "1")"));
    EXPECT_EQ(verdicts(exit_code).at("a"), exit_code == 4 ? "undecided" : "slower");
  }
}

TEST_F(Compare, DoubtsTheHostAndABusyOneMore) {
  const auto save_on_cpu = [&](const std::string& name, std::vector<Record> records) {
    gpubench::Run made = run_of(std::move(records));
    made.devices = {{.id = "cpu", .backend = "cpu", .name = "EPYC"}};
    save(name, made);
  };
  save_on_cpu("base.json", {timed("a", 1000), timed("b", 1000)});
  save_on_cpu("new.json", {timed("a", 1500), timed("b", 1100)});
  EXPECT_EQ(verdicts(1), (Verdicts{{"a", "slower"}, {"b", "undecided"}}));

  Record scattered = timed("b", 1100);
  scattered.interval_us = {200, 2000};
  save_on_cpu("new.json", {timed("a", 1500), scattered});
  EXPECT_EQ(verdicts(exit_likely_regression).at("a"), "undecided");
  EXPECT_THAT(gpubench("compare base.json new.json").out, HasSubstr("host was busy during 1 run"));
}

TEST_F(Compare, OneFailureAmongRepeatsIsAFailure) {
  save_repeats("base", {100, 100});
  save_repeats("new", {100, 100});
  save("new/2.json", run_of({ended("a", Status::wrong)}));
  EXPECT_EQ(verdicts(1, "base new").at("a"), "failed");
}

TEST_F(Compare, MatchesByIdentityNotByOrderOrOrdinal) {
  gpubench::Run before =
      run_of({timed("a", 100, {{"X", 1}, {"Y", 2}}), timed("a", 500, {{"X", 1}, {"Y", 2}})});
  before.devices.push_back(gpu_named("A100"));
  before.records[1].device = 1;
  gpubench::Run after = before;
  std::ranges::reverse(after.devices);
  for (Record& record : after.records) {
    record.device = 1 - record.device;
    std::ranges::reverse(record.knobs);
  }
  std::ranges::reverse(after.records);
  save("base.json", before);
  save("new.json", after);
  const Json comparison = json_from("compare base.json new.json");
  EXPECT_EQ(comparison["counts"]["same"], 2);
  EXPECT_EQ(comparison["cases"][1]["conditions"], "A100");
}

TEST_F(Compare, RacesCompareWinnerAgainstWinner) {
  const auto save_race = [&](const std::string& name, Record winner, Record loser) {
    winner.race = Race::winner;
    if (loser.time_us) loser.race = Race::outraced;
    gpubench::Run race = run_of({std::move(loser), std::move(winner)});
    race.settings.best = true;
    save(name, race);
  };
  save_race("base.json", timed("a", 100, {{"T", 8}}), timed("a", 200, {{"T", 16}}));
  save_race("new.json", timed("a", 100, {{"T", 16}}), timed("a", 300, {{"T", 8}}));
  const Json cases = json_from("compare base.json new.json")["cases"];
  ASSERT_EQ(cases.size(), 1);
  EXPECT_EQ(cases[0]["verdict"], "same");
  EXPECT_EQ(cases[0]["remark"], "the winner was T=8");

  save_race("new.json", timed("a", 100, {{"T", 8}}), ended("a", Status::wrong, {{"T", 16}}));
  const Json counts = json_from("compare base.json new.json", 1)["counts"];
  EXPECT_EQ(counts["failed"], 1);
  EXPECT_EQ(counts["same"], 1);
}

TEST_F(Compare, RefusesOtherDevicesAndRegimesUnlessAsked) {
  gpubench::Run after = run_of({timed("a", 50)});
  after.devices[0].name = "H200";
  after.records[0].cache = CacheState::warm;
  save("base.json", run_of({timed("a", 100)}));
  save("new.json", after);
  EXPECT_THAT(refusal_of("compare base.json new.json"),
              AllOf(HasSubstr("device: H100 against H200\n  cache: cold against warm\n"),
                    HasSubstr("--allow-different")));
  const Outcome allowed = gpubench("compare base.json new.json --allow-different");
  EXPECT_EQ(allowed.exit_code, 0);
  EXPECT_THAT(allowed.out,
              AllOf(HasSubstr("faster"), HasSubstr("note: device: H100 against H200")));
}

TEST_F(Compare, RefusesTimesTakenUnderAProfilerEvenOnceExported) {
  Record profiled = timed("a", 100);
  profiled.profiled = true;
  save_sides({timed("a", 100)}, {profiled});
  write("gbench.json", gpubench("export new.json --format gbench").out);
  for (const std::string sides : {"base.json new.json", "gbench.json base.json"}) {
    EXPECT_THAT(refusal_of("compare --allow-different " + sides), HasSubstr("under a profiler"));
  }
}

TEST_F(Compare, NeverPassesAnIncompleteRunSilently) {
  save_sides({timed("a", 100)}, {});
  write("new.json.journal", R"({"format":"gpubench-run","version":1,"complete":false,"devices":[)" +
                                dump(gpu_named("H100")) + "]}\n" + dump(timed("a", 100)) +
                                "\n{\"pro");
  for (const std::string name : {"new.json", "new.json.journal", "."}) {
    EXPECT_THAT(refusal_of("compare base.json " + name),
                HasSubstr("new.json: the run is incomplete"));
  }
  EXPECT_THAT(json_from("compare base.json new.json --allow-incomplete")["caveats"],
              ElementsAre("new.json is incomplete"));
}

TEST_F(Compare, BadInputIsAnErrorNeverAPass) {
  save_sides({timed("a", 100)}, {timed("b", 100)});
  const std::string text = read_file(path("base.json"));
  write("cut.json", text.substr(0, text.size() - 10));
  write("empty.json", "");
  write("suite.json", R"({"problem": "matmul"})");
  write("future.json", replaced(replaced(text, "\"version\": 1", "\"version\": 2"), "\"ok\"", "0"));
  fs::create_directory(path("bare"));
  for (const auto& [file, message] :
       std::map<std::string, std::string>{{"new.json", "no timed case in common"},
                                          {"cut.json", "cut.json: damaged or cut short"},
                                          {"empty.json", "empty.json: damaged or cut short"},
                                          {"suite.json", "suite.json: this is a suite"},
                                          {"future.json", "upgrade gpubench"},
                                          {"bare", "bare holds no run"},
                                          {"absent.json", "cannot read absent.json"}}) {
    EXPECT_THAT(refusal_of("compare base.json " + file), HasSubstr(message));
    EXPECT_THAT(refusal_of("compare " + file + " base.json"), HasSubstr(message));
  }
}

TEST_F(Compare, ReadsAFileAsWindowsSavesItAndFromAPipe) {
  save_sides({timed("a", 100)}, {timed("a", 110)});
  const Outcome piped = shell(
      R"({ printf '\357\273\277'; sed 's/$/\r/' new.json; } | gpubench compare base.json /dev/stdin)");
  EXPECT_EQ(piped.exit_code, 1);
  EXPECT_EQ(piped.out, gpubench("compare base.json new.json").out);
}

TEST_F(Compare, MarkdownFitsACommentAndKeepsNamesAsText) {
  std::vector<Record> before = {timed("a|`b` @all <img>", 100)};
  std::vector<Record> after = {timed(before[0].variant, 300)};
  for (int i = 0; i < 600; ++i) {
    before.push_back(timed(std::string(200, '|'), 100, {{"i", i}}));
    after.push_back(timed(std::string(200, '|'), i % 2 == 0 ? 100 : 200, {{"i", i}}));
  }
  save_sides(before, after);
  const std::string comment = gpubench("compare base.json new.json --format markdown").out;
  EXPECT_LT(comment.size(), 65'536);
  EXPECT_THAT(comment, AllOf(HasSubstr("### gpubench: 301 regressions\n"),
                             HasSubstr("| **slower** | `` copy n=1024 a\\|`b` @all <img> `` |"),
                             ContainsRegex("And [0-9]+ more")));
  EXPECT_THAT(gpubench("compare base.json new.json").out, HasSubstr("and 290 more; --all lists"));
  EXPECT_THAT(gpubench("compare base.json new.json --all").out, Not(HasSubstr("more;")));
}

}  // namespace
}  // namespace gpubench
