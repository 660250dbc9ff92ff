#include <fmt/format.h>

#include "runs.hpp"

namespace gpubench {
namespace {

class Import : public Runs {
 protected:
  void write_google_benchmark(const std::string& name, const std::string& rows) const {
    write(name, R"({"benchmarks": [)" + rows + "]}");
  }
  Json google_benchmark_records(const std::string& rows) const {
    write_google_benchmark("file.json", rows);
    return json_from("export file.json");
  }
};

TEST_F(Import, KeepsApartNamesThatAreEqualAsNumbers) {
  const Json records = google_benchmark_records(R"(
      {"name": "v/8/1.1", "real_time": 5, "time_unit": "us"},
      {"name": "v/8/1.10", "real_time": 500, "time_unit": "us"})");
  EXPECT_EQ(records[0]["arg1"], 1.1);
  EXPECT_EQ(records[1]["arg1"], "1.10");
}

TEST_F(Import, IsNotMergedWithOurOwnTimes) {
  write_google_benchmark("theirs.json", R"({"name": "v", "real_time": 5, "time_unit": "us"})");
  save("ours.json", run_of({timed("a", 5)}));
  EXPECT_THAT(refusal_of("merge ours.json theirs.json --out both.json"),
              HasSubstr("Google Benchmark"));
}

TEST_F(Import, SplitsAGoogleBenchmarkName) {
  const Json record = google_benchmark_records(R"(
      {"name": "copy<int>/pinned/8/n:64/manual_time/threads:2", "real_time": 2.5e3,
       "time_unit": "ns", "bytes_per_second": 4e8})")[0];
  EXPECT_EQ(record["problem"], "copy<int>");
  EXPECT_EQ(record["variant"], "pinned/manual_time");
  EXPECT_EQ(record["arg0"], 8);
  EXPECT_EQ(record["n"], 64);
  EXPECT_EQ(record["threads"], 2);
  EXPECT_EQ(record["time_us"], 2.5);
  EXPECT_EQ(record["bytes"], 1000);
  EXPECT_EQ(record["status"], "unverified");
}

TEST_F(Import, PrefersRepetitionsToAggregatesAndReadsAggregatesAlone) {
  const Json records = google_benchmark_records(R"(
      {"name": "a", "run_name": "a", "real_time": 1, "time_unit": "ms"},
      {"name": "a", "run_name": "a", "real_time": 3, "time_unit": "ms"},
      {"name": "a_mean", "run_name": "a", "aggregate_name": "mean", "real_time": 99},
      {"name": "b_mean", "run_name": "b", "aggregate_name": "mean", "real_time": 5000},
      {"name": "b_stddev", "run_name": "b", "aggregate_name": "stddev", "real_time": 200,
       "repetitions": 4},
      {"name": "b_cv", "run_name": "b", "aggregate_name": "cv", "real_time": 0.04, "time_unit": "ns"},
      {"name": "old/8_median", "real_time": 7, "time_unit": "us"},
      {"name": "a_BigO", "big_o": "N", "real_coefficient": 1}, {"name": "a_RMS", "rms": 0.1})");
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(records[0]["time_us"], 2000);
  EXPECT_EQ(records[1]["time_us"], 5);
  EXPECT_NEAR(records[1]["time_high_us"], 5 + 3.182 * 0.2 / 2, 1e-3);  // t for 3 degrees
  EXPECT_EQ(records[2]["arg0"], 8);
}

TEST_F(Import, ReadsBareNaNAndNeverTakesZeroForATime) {
  const Json records = google_benchmark_records(R"(
      {"name": "say \": NaN", "real_time": 1000, "ratio": NaN, "rate": -Infinity},
      {"name": "b", "real_time": NaN},
      {"name": "c", "error_occurred": true, "error_message": "no memory", "real_time": 0},
      {"name": "d", "skipped": true, "skip_message": "no GPU", "real_time": 0})");
  EXPECT_EQ(records[0]["problem"], "say \": NaN");
  EXPECT_EQ(records[1]["status"], "skipped");
  EXPECT_EQ(records[2]["status"], "crashed");
  EXPECT_EQ(records[2]["time_us"], nullptr);
  EXPECT_EQ(records[3]["reason"], "no GPU");
}

TEST_F(Import, ComparesAcrossTimeUnits) {
  write_google_benchmark("base.json", R"({"name": "a", "real_time": 2000, "time_unit": "us"})");
  write_google_benchmark("new.json", R"({"name": "a", "real_time": 2, "time_unit": "ms"})");
  EXPECT_EQ(json_from("compare base.json new.json")["cases"][0]["change"], 0);
}

TEST_F(Import, JudgesManualTimeAsAGpusAndOtherTimeAsTheHosts) {
  const std::string rows = R"({"name": "gpu/manual_time", "real_time": 1.0e6},
      {"name": "cpu", "real_time": 1.0e6}, {"name": "tiny", "real_time": 2})";
  write_google_benchmark("base.json", rows);
  write_google_benchmark(
      "new.json", replaced(replaced(replaced(rows, "1.0", "1.1"), "1.0", "1.1"), "2}", "4}"));
  EXPECT_THAT(gpubench("compare base.json new.json").out,
              ContainsRegex("slower +tiny .*\n +slower +gpu .*\n +undecided +cpu "));
}

TEST_F(Import, DoesNotPassRepetitionsThatAllSaySlower) {
  for (const auto& [name, time_ns] : {std::pair("base", 1000.0), {"new", 1060.0}}) {
    std::vector<std::string> rows;
    for (int i = 0; i < 10; ++i)
      rows.push_back(fmt::format(R"({{"name": "a", "repetition_index": {}, "real_time": {}}})", i,
                                 time_ns + i / 3.0));
    write_google_benchmark(name + std::string(".json"), fmt::format("{}", fmt::join(rows, ",")));
    write_google_benchmark(name + std::string("-aggregates.json"),
                           fmt::format(R"({{"name": "a_mean", "real_time": {}}},
        {{"name": "a_stddev", "real_time": 3, "repetitions": 10}})",
                                       time_ns));
  }
  for (const char* sides : {"base.json new.json", "base-aggregates.json new-aggregates.json"})
    EXPECT_EQ(json_from(std::string("compare ") + sides,
                        exit_likely_regression)["cases"][0]["likely_slower"],
              true);
  EXPECT_EQ(json_from("compare new.json base.json")["likely_regression"], false);
}

TEST_F(Import, KeepsUserCountersAndNamesakesApart) {
  const Json records = google_benchmark_records(R"(
      {"name": "a", "family_index": 0, "real_time": 1000, "hits": 4, "items_per_second": 7},
      {"name": "a", "family_index": 0, "real_time": 1000, "hits": 6, "items_per_second": 7},
      {"name": "a", "family_index": 1, "real_time": 9000},
      {"name": "old", "repetition_index": 0, "real_time": 1000},
      {"name": "old", "repetition_index": 0, "real_time": 9000})");
  ASSERT_EQ(records.size(), 4);
  EXPECT_EQ(records[0]["user_counters_hits"], 5);
  EXPECT_EQ(records[0]["user_counters_items_per_second"], 7);
  EXPECT_EQ(records[1]["variant"], "default#2");
  for (const int second : {1, 3}) EXPECT_EQ(records[second]["time_us"], 9);
}

TEST_F(Import, NoEscapeSequenceReachesTheCsv) {
  write_google_benchmark(
      "file.json", R"({"name": "a\u001b[2J\u009b31m/n\u0007:1", "real_time": 1, "\u001b]0;": 1})");
  const std::string csv = gpubench("export file.json --format csv").out;
  EXPECT_THAT(csv, HasSubstr("\na [2J  31m,"));
  EXPECT_EQ(csv.find_first_of("\x1b\x07\x9b"), std::string::npos);
}

TEST_F(Import, ReadsNvbenchsOlderLayouts) {
  for (const std::string quote : {"", "\""}) {
    write(
        "file.json",
        fmt::format(
            R"js({{"devices": [{{"id": 0, "name": "Old"}}], "benchmarks": [{{"name": "copy", "states": {{
        "Device=0 N=64": {{"device": 0, "axis_values": {{"N": {{"type": "int64", "value": {0}64{0}}}}}, "summaries": {{
          "Average CPU Time (Cold)": {{"value": {{"type": "float64", "value": {0}0.004{0}}}}},
          "Average GPU Time (Cold)": {{"value": {{"type": "float64", "value": {0}0.002{0}}}}}}}}}}}}}]}})js",
            quote));
    const Json record = json_from("export file.json")[0];
    EXPECT_EQ(record["N"], 64);
    EXPECT_EQ(record["time_us"], 2000);
  }
}

TEST_F(Import, RefusesWhatItCannotTrust) {
  write("cut.json", R"({"context": {}, "benchmarks": [{"name": "a", "real_time": 1})");
  write_google_benchmark("none.json", "");
  write_google_benchmark("unit.json", R"({"name": "a", "real_time": 1, "time_unit": "h"})");
  write_google_benchmark("other.json", R"({"name": "a", "stats": {"mean": 1}})");
  EXPECT_THAT(refusal_of("export cut.json"), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("export none.json"), HasSubstr("holds no benchmark"));
  EXPECT_THAT(refusal_of("export unit.json"), HasSubstr("time unit \"h\""));
  EXPECT_THAT(refusal_of("export other.json"), HasSubstr("real_time"));
}

std::string nvbench_state(int device, const std::string& outcome) {
  return fmt::format(R"({{"name": "Device={0} N=2^6", "device": {0}, {1},
      "axis_values": [{{"name": "N", "type": "int64", "value": "64"}},
                      {{"name": "T", "type": "string", "value": "32"}}]}})",
                     device, outcome);
}

std::string nvbench_time(const std::string& seconds, const std::string& tag = "cold/time/gpu") {
  return fmt::format(R"("is_skipped": false, "summaries": [{{"tag": "nv/{}/mean",
      "data": [{{"name": "value", "type": "float64", "value": "{}"}}]}}])",
                     tag, seconds);
}

std::string nvbench_skip(const std::string& reason) {
  return fmt::format(R"("is_skipped": true, "summaries": null, "skip_reason": "{}")", reason);
}

std::string nvbench_file(int big, const std::string& on_big, const std::string& on_small) {
  return fmt::format(R"({{"devices": [{{"id": {}, "name": "Big"}}, {{"id": {}, "name": "Small"}}],
      "benchmarks": [{{"name": "copy", "axes": null, "states": [{}, {}]}}]}})",
                     big, 1 - big, nvbench_state(big, on_big), nvbench_state(1 - big, on_small));
}

TEST_F(Import, MatchesNvbenchStatesByModelNotOrdinal) {
  write("base.json", nvbench_file(0, nvbench_time("0.001"), nvbench_time("0.004")));
  write("new.json", nvbench_file(1, nvbench_time("0.001"), nvbench_time("0.005")));
  const Json cases = json_from("compare base.json new.json", 1)["cases"];
  EXPECT_EQ(cases[0]["verdict"], "slower");
  EXPECT_EQ(cases[0]["conditions"], "Small");
  EXPECT_EQ(dump(cases[0]["shape"]), R"({"N":64,"T":"32"})");
  EXPECT_EQ(cases[0]["new"]["time_us"], 5000);
  EXPECT_EQ(cases[1]["verdict"], "same");
}

TEST_F(Import, TellsAnNvbenchErrorFromASkip) {
  write("file.json", nvbench_file(0, nvbench_skip("Unexpected error: oops"), nvbench_skip("odd")));
  const Json records = json_from("export file.json");
  EXPECT_EQ(records[0]["status"], "crashed");
  EXPECT_EQ(records[1]["status"], "skipped");
}

TEST_F(Import, TakesNvbenchsOtherMeasurementsForWhatTheyAre) {
  write("file.json", nvbench_file(0, nvbench_time("1", "batch/time/gpu"),
                                  nvbench_time("2", "cpu_only/time/cpu")));
  const Json records = json_from("export file.json");
  EXPECT_EQ(records[0]["cache"], "warm");
  EXPECT_EQ(records[1]["device"], "host");
  EXPECT_EQ(records[1]["time_us"], 2e6);
}

}  // namespace
}  // namespace gpubench
