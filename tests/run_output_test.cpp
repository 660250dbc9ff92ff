#include "results/run_file.hpp"
#include "scale.hpp"

namespace gpubench {
namespace {

class RunOutput : public Scale {
 protected:
  // Starts a run whose third case hangs, and signals it once two records are on disk.
  Outcome signal_midway(const std::string& signal) {
    write("s.json", suite(R"(["right", "hangs"])"));
    return shell(R"sh(gpubench run --suite s.json --device cpu --roofs none --out r.json & run=$!
      for i in $(seq 2000); do [ "$(cat r.json.journal | wc -l)" = 3 ] && break; sleep 0.05; done
      gpubench run --suite s.json --device cpu --out r.json
      cat /proc/$run/task/*/children > children
      kill -)sh" +
                 signal + " $run; wait $run");
  }

  bool a_child_is_left() const {
    return shell(
               "sleep 0.5; for p in $(cat children); do grep -s '^State:.[RSD]' /proc/$p/status && "
               "exit 1; done; exit 0")
               .exit_code != 0;
  }
};

TEST_F(RunOutput, HoldsWhatTheSamplerFound) {
  const auto result =
      run_text(suite(R"("right")"), 0, "--cache warm --load sustained --variant mine");
  const Record& record = result.records.at(0);
  EXPECT_EQ(record.cache, CacheState::warm);
  EXPECT_EQ(record.load, Load::sustained);
  EXPECT_GE(record.samples_us.size(), 100);
  EXPECT_THAT(record.time_us.value(), AllOf(testing::Ge(record.interval_us.value()[0]),
                                            testing::Le(record.interval_us.value()[1])));
  EXPECT_TRUE(record.launch_floor_us && record.stopped);
  EXPECT_FALSE(record.telemetry.sm_clock_mhz);
  EXPECT_EQ(record.bytes, 8000);
  EXPECT_EQ(record.roofline.intensity, 0.125);
}

TEST_F(RunOutput, ASweepOfOneOrTwoKernelsIsOneTable) {
  run_text(suite(R"("right")"), 0, "--set n=10,200,3000");
  EXPECT_THAT(last().out, ContainsRegex("\nscale\n  shape +variant [^\n]*\n"
                                        "  n=10 +plain [^\n]*\n +mine [^\n]*\n"
                                        "  n=200 +plain [^\n]*\n +mine [^\n]*\n"
                                        "  n=3000 +plain "));
}

TEST_F(RunOutput, AShapeWithMoreToSayHasATableOfItsOwn) {
  run_text(
      replaced(suite(R"("right")"), R"("name": "mine",)", R"("name": "mine", "where": "n != 3",)"),
      0, "--set n=1,2,3,4");
  EXPECT_THAT(last().out, ContainsRegex("\nscale\n.*\n  n=1 .*\n  n=2 .*\nscale n=3\n  variant "
                                        ".*skipped mine.*\nscale n=4\n  variant "));
}

TEST_F(RunOutput, IsNamedInLocalTimeAndDatedInUtc) {
  write("s.json", suite(R"("right")"));
  const Outcome hours = shell(R"sh(export TZ=EAST-5
      gpubench run --suite s.json --device cpu --roofs none >/dev/null && cd results &&
      ls | sed -E 's/s-[0-9]{8}-([0-9]{2})[0-9]{4}-[0-9]+.json/\1/' && mv s-*.json ../r.json)sh");
  const std::string date = read_run(path("r.json")).environment.at("date");
  ASSERT_THAT(date, testing::MatchesRegex("[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}Z"));
  const int ahead = (std::stoi(hours.out) + 24 - std::stoi(date.substr(11))) % 24;
  EXPECT_THAT(ahead, AllOf(testing::Ge(4), testing::Le(6)));  // the hour may turn between the two
}

TEST_F(RunOutput, MissingFoldersAreMade) {
  write("s.json", suite(R"("right")"));
  EXPECT_EQ(gpubench("run --suite s.json --device cpu --roofs none --out 'a/b c/r.json'").exit_code,
            0);
  EXPECT_TRUE(read_run(path("a/b c/r.json")).complete);
  EXPECT_FALSE(fs::exists(path("a/b c/r.json.journal")));
}

TEST_F(RunOutput, APathThatCannotOrMustNotBeWrittenFailsFirst) {
  write("s.json", suite(R"("prints")"));
  for (const std::string out : {"s.json/r.json", "/proc/r.json", ".", "/dev/null", "s.json"}) {
    const Outcome outcome = gpubench("run --suite s.json --device cpu --out " + out);
    EXPECT_EQ(outcome.exit_code, exit_bad_input) << out;
    EXPECT_THAT(outcome.err, testing::StartsWith("error: cannot write " + out));
  }
  EXPECT_EQ(read_file(path("s.json")), suite(R"("prints")"));
}

TEST_F(RunOutput, ARunThatFailsToStartLeavesAnEarlierOneAlone) {
  run_text(suite(R"("right")"));
  const std::string before = read_file(path("run.json"));
  EXPECT_EQ(gpubench("run --suite s.json --device cpu --set n=-1 --out run.json").exit_code,
            exit_bad_input);
  EXPECT_EQ(gpubench("run --suite streams --device cpu --out run.json").exit_code, exit_bad_input);
  EXPECT_EQ(read_file(path("run.json")), before);
  EXPECT_FALSE(fs::exists(path("run.json.journal")));
}

TEST_F(RunOutput, AnInterruptLeavesAValidIncompleteRun) {
  const Outcome outcome = signal_midway("TERM");
  EXPECT_EQ(outcome.exit_code, exit_interrupted);
  EXPECT_THAT(outcome.err, HasSubstr("another run is writing it"));
  EXPECT_FALSE(fs::exists(path("r.json.journal")));
  EXPECT_FALSE(read_run(path("r.json")).complete);
  EXPECT_EQ(read_run(path("r.json")).records.size(), 2);
  EXPECT_FALSE(a_child_is_left());
}

TEST_F(RunOutput, AFinishedRunOutlivesAnInterruptOrATypingError) {
  run_text(suite(R"("right")"));
  const std::string baseline = read_file(path("run.json"));
  write("r.json", baseline);
  EXPECT_THAT(signal_midway("TERM").err, HasSubstr("r.json.previous"));
  EXPECT_EQ(read_file(path("r.json.previous")), baseline);

  write("s.json", replaced(suite(R"("right")"), R"("name": "mine",)",
                           R"("name": "mine", "flags": "-oops",)"));
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_EQ(gpubench("run --suite s.json --device cpu --roofs none --out run.json").exit_code,
              exit_failure);
  EXPECT_EQ(shell("ls run.json*").out, "run.json\nrun.json.previous\n");
  EXPECT_EQ(read_file(path("run.json.previous")), baseline);
}

TEST_F(RunOutput, AFileThatIsCopiedBackWinsOverAStaleJournal) {
  run_text(suite(R"("right")"));
  signal_midway("KILL");
  const Outcome outcome =
      shell("sleep 0.02; cp -p run.json r.json; gpubench compare run.json r.json");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("newer than the unfinished run in r.json.journal"));
  EXPECT_FALSE(read_run(path("r.json.journal")).complete);
}

TEST_F(RunOutput, OutputsThatAreClosedOrFullDoNotStopIt) {
  write("s.json", suite(R"("prints")"));
  for (const std::string streams : {"2>&1 | true", "2>/dev/full", ">&- 2>&-", "<&- >&- 2>&-"}) {
    shell(
        "rm -f r.json; { gpubench run --suite s.json --device cpu --roofs none --out r.json; echo "
        "$? > code; } " +
        streams);
    EXPECT_EQ(read_file(path("code")), "0\n") << streams;
    EXPECT_THAT(statuses_of(read_run(path("r.json"))), ElementsAre(Status::ok, Status::ok))
        << streams;
  }
}

TEST_F(RunOutput, AKillLeavesTheFinishedRecordsReadable) {
  signal_midway("KILL");
  write("r.json.journal", read_file(path("r.json.journal")) + R"({"problem": "cut sh)");
  EXPECT_THAT(statuses_of(read_run(path("r.json"))), ElementsAre(Status::ok, Status::ok));
  EXPECT_THAT(gpubench("export r.json").out, HasSubstr("mine"));
  EXPECT_FALSE(a_child_is_left());
}

}  // namespace
}  // namespace gpubench
