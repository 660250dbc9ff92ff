// Reports in headless Chromium. tests/data/report/probe.js has the steps that tests are made of.
#include <fmt/format.h>

#include "report_runs.hpp"
#include "support/process.hpp"

namespace gpubench {
namespace {

class Browser : public Runs {
 protected:
  void SetUp() override {
    Runs::SetUp();
    if (!find_on_path("chromium")) GTEST_SKIP() << "chromium is not installed";
  }

  // What `steps`, the body of a JavaScript function, returns in the report on these files.
  Json in_report(const std::string& files, const std::string& steps,
                 const std::string& kind = "html") {
    const Outcome report = gpubench(fmt::format("report {} --out r.{}", files, kind));
    EXPECT_EQ(report.exit_code, 0) << report.err;
    const std::string script =
        fmt::format("<script>{}\nprobe.answer(() => {{ {} }});</script>",
                    read_file(source_path("tests/data/report/probe.js")), steps);
    const std::string in_xml = replaced(replaced(script, "<script>", "<script><![CDATA["),
                                        "</script>", "]]></script></svg>");
    const std::string text = read_file(path("r." + kind));
    write("probed." + kind, kind == "svg" ? replaced(text, "</svg>", in_xml) : text + script);

    const Outcome page = shell(
        "chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
        "--user-data-dir=profile --window-size=1280,900 --enable-logging=stderr --dump-dom "
        "file://$PWD/probed." +
        kind);
    EXPECT_THAT(page.err, Not(HasSubstr("CONSOLE")));
    constexpr std::string_view opening = "data-answer=\"";
    if (page.out.find(opening) == std::string::npos) throw std::runtime_error(page.err);
    const std::string rest = page.out.substr(page.out.find(opening) + opening.size());
    const auto bytes = Json::parse('[' + rest.substr(0, rest.find('"')) + ']');
    return Json::parse(bytes.get<std::vector<std::uint8_t>>());
  }

  Json in_report_of(const gpubench::Run& run, const std::string& steps,
                    const std::string& kind = "html") {
    save("a.json", run);
    return in_report("a.json", steps, kind);
  }
};

TEST_F(Browser, ShowsEveryView) {
  const Json seen = in_report_of(ladders(), R"(
      probe.enter("[name=problem]", "matmul");
      probe.enter("[name=shape]", "n=2000");
      return ["nav a", ".rung .number", ".rung .bad", ".heat td", ".heat .fastest",
              "#samples .ends span", "#environment dd"].map(probe.texts);)");
  EXPECT_THAT(seen[0], ElementsAre("Roofline", "Rate against size", "Ladders", "Knobs", "Samples",
                                   "Records", "Environment"));
  EXPECT_THAT(seen[1], ElementsAre("600 GFLOP/s", "0.01x", "24.0 TFLOP/s", "0.50x", "48.0 TFLOP/s",
                                   "1.00x"));
  EXPECT_THAT(seen[2], ElementsAre("wrong: the reason\nand its details"));
  EXPECT_THAT(seen[3], ElementsAre("4.00 TFLOP/s", "12.0 TFLOP/s", "8.00 TFLOP/s", "24.0 TFLOP/s"));
  EXPECT_THAT(seen[4], ElementsAre("24.0 TFLOP/s"));
  EXPECT_THAT(seen[5], testing::IsSupersetOf({"26.40 ms", "n=5, 1 stray", "26.93 ms"}));
  EXPECT_THAT(seen[6], testing::Contains("Linux x86_64"));
}

TEST_F(Browser, SortsByValueWithEmptyCellsLast) {
  EXPECT_EQ(in_report_of(ladders(), R"(
      probe.enter("[type=search]", "matmul n=2000");
      return [1, 2].map(() => (probe.click("th button", "time"), probe.column("time")));)"),
            Json::parse(R"([
      ["333.3 us", "666.7 us", "1.333 ms", "2.000 ms", "4.000 ms", "26.67 ms", "", ""],
      ["26.67 ms", "4.000 ms", "2.000 ms", "1.333 ms", "666.7 us", "333.3 us", "", ""]])"));
}

TEST_F(Browser, FiltersThinOutTheChartsAndTheTable) {
  EXPECT_EQ(in_report_of(ladders(), R"(
      const counts = () => ["#roofline [data-record] .marker", "#sizes [data-record] .marker",
          "#records [data-record]"].map((selector) => probe.all(selector).length);
      const steps = [["[name=variant]", "any variant"], ["[name=variant]", "tiled"],
                     ["[type=search]", "TILE=1"], ["[type=search]", "tile=16 n=1000"]];
      return steps.map((step) => (probe.enter(...step), counts()));)"),
            Json::parse("[[6, 10, 18], [2, 2, 8], [0, 0, 0], [1, 1, 2]]"));
}

TEST_F(Browser, HoverShowsTheRecordUnderThePointer) {
  const Json seen = in_report_of(ladders(), R"js(
      return ["#roofline .colour1:not(.faint) [data-record] .marker", ".rung .bad", "h1"]
          .map(probe.hover);)js");
  EXPECT_EQ(seen[0]["shape"], "n=2000");
  EXPECT_EQ(seen[0]["knobs"], "TILE=16 DEPTH=3");
  EXPECT_EQ(seen[0]["GFLOP/s"], "24,000");
  EXPECT_EQ(seen[1]["reason"], "the reason\nand its details");
  EXPECT_EQ(seen[2], Json::object());
}

TEST_F(Browser, CountersGiveEachLevelAPointAtItsIntensity) {
  const Json seen = in_report_of(run_with_roofs({with_counters(matmul("naive", 1000, 600)),
                                                 with_counters(matmul("naive", 2000, 700))}),
                                 R"(
      const middle = (node) => Math.round(node.getBBox().x + node.getBBox().width / 2);
      const tick = (text) => probe.all("#roofline .muted").find((node) => node.textContent === text);
      const liesAtItsTick = probe.all("#roofline [data-record] .badge")
          .map((badge, place) => Math.abs(middle(badge) - middle(tick(String(10 ** place)))) <= 1);
      probe.enter("[name=shape]", "n=1000");
      return [liesAtItsTick, probe.texts("[data-record] .letter"), probe.hover("[data-record] .badge"),
              probe.texts("#records .diagnosis")];)");
  EXPECT_THAT(seen[0], ElementsAre(true, true, true));
  EXPECT_THAT(seen[1], ElementsAre("1", "2", "D"));
  EXPECT_EQ(seen[2]["FLOP/B, algorithmic"], "167");
  EXPECT_EQ(seen[2]["FLOP/B, measured at L2"], "10.0");
  EXPECT_EQ(seen[2]["diagnosis"], "uncoalesced loads");
  EXPECT_THAT(seen[3], ElementsAre("uncoalesced loads"));
}

TEST_F(Browser, AnnotatesTheSourceAndKeepsItText) {
  Record record = matmul("tiled", 1000, 600);
  record.lines = {{.file = "k.cu",
                   .line = 9,
                   .text = "a < b </script>",
                   .above = {"// <b>why</b>"},
                   .time_share = 0.7,
                   .waste_share = 0.5,
                   .finding = "bank conflicts"},
                  {.file = "k.cu", .line = 2, .text = "load", .time_share = 0.3}};
  const Json seen = in_report_of(run_with_roofs({record}), R"(
      return ["#source code", ".worst .number"].map(probe.texts);)");
  EXPECT_THAT(seen[0], ElementsAre("load", "// <b>why</b>", "a < b </script>bank conflicts"));
  EXPECT_THAT(seen[1], ElementsAre("70.0%", "50.0%", "9"));
}

TEST_F(Browser, TheHeatMapTurnsToAThirdKnob) {
  std::vector<Record> records;
  for (std::int64_t i = 0; i < 8; ++i)
    records.push_back(
        matmul("tiled", 1000, 1000.0 * (i + 1), {{"A", i / 4}, {"B", i / 2 % 2}, {"C", i % 2}}));
  EXPECT_EQ(in_report_of(run_with_roofs(records), R"(
      const rates = () => probe.texts(".heat td").map(parseFloat);
      return [rates(), (probe.enter("[aria-label=Rows]", "C"), rates())];)"),
            Json::parse("[[2, 4, 6, 8], [5, 7, 6, 8]]"));
}

TEST_F(Browser, ASecondSweptNumberGetsLinesOfItsOwn) {
  std::vector<Record> records;
  for (const std::int64_t n : {1000, 2000, 4000}) {
    for (const std::int64_t batch : {1, 8})
      records.emplace_back(matmul("tiled", n, 1000.0 * batch)).shape.push_back({"batch", batch});
  }
  EXPECT_EQ(in_report_of(run_with_roofs(records), R"(
      return probe.texts("#sizes text").filter((text) => text.startsWith("tiled"));)"),
            Json({"tiled batch=1", "tiled batch=8"}));
}

TEST_F(Browser, TwoRunsShowWhatMoved) {
  save("base.json", run_with_roofs({matmul("a", 2000, 1200), matmul("b", 2000, 1000),
                                    matmul("c", 2000, 50000), matmul("d", 2000, 1000)}));
  save("new.json", run_with_roofs({matmul("a", 2000, 1000), matmul("b", 2000, 2000),
                                   matmul("c", 2000, 50000)}));
  const Json seen = in_report("base.json new.json", R"js(
      return [probe.texts(".move > :nth-child(1)"), probe.texts(".move > :nth-child(4)"),
              probe.hover(".move.slower").variant];)js");
  EXPECT_EQ(seen[0], Json({"missing", "slower", "faster", "same"}));
  EXPECT_EQ(seen[1], Json({"", "+20.0%", "-50.0%", "0.0%"}));
  EXPECT_EQ(seen[2], "a");
}

TEST_F(Browser, SaysWhyTwoRunsAreNotCompared) {
  gpubench::Run run = ladders();
  save("base.json", run);
  run.records[0].profiled = true;
  save("new.json", run);
  EXPECT_THAT(dump(in_report("base.json new.json", R"(return probe.texts("header p, nav a");)")),
              AllOf(ContainsRegex("Not compared: .* under a profiler"), Not(HasSubstr("moved"))));
}

TEST_F(Browser, LabelsDoNotCollideInACrowd) {
  std::vector<Record> records = ladders().records;
  for (int i = 0; i < 60; ++i) {
    const std::string name = fmt::format("{}_{}", std::string(1 + i * 7 % 40, "Wmi8"[i % 4]), i);
    records.push_back(matmul(name, 500 << i % 4, 59000 / std::pow(1.07, i)));
    records.push_back(sized(timed(name, 300 + 40 * i), name, 1000 + 100 * (i % 7)));
    records.push_back(transpose(name, 2000, 50.0 * (i + 1)));
  }
  gpubench::Run run = run_with_roofs(records);
  run.devices[0].roofs.bandwidth_gbps["l3"] = 8800;
  const std::string steps = R"(return [probe.collisions(), probe.all(".label").length > 25];)";
  const Json clean = Json::parse("[[], true]");
  EXPECT_EQ(in_report_of(run, steps, "svg"), clean);
  EXPECT_EQ(in_report_of(run, R"(probe.enter("[name=problem]", "matmul");)" + steps), clean);
}

TEST_F(Browser, CloseRungsAreListedInTheOrderOfTheirRates) {
  std::vector<Record> records;
  for (const int percent : {78, 81, 76, 80, 77, 79})
    records.push_back(matmul(fmt::format("v{}", records.size()), 4000, 600.0 * percent));
  EXPECT_EQ(in_report_of(run_with_roofs(records), R"(
      const labels = probe.all("[data-record] .label")
          .sort((a, b) => a.getBBox().y - b.getBBox().y);
      return [...labels.map((label) => label.textContent), ...probe.collisions()];)",
                         "svg"),
            Json({"v1 81%", "v3 80%", "v5 79%", "v0 78%", "v4 77%", "v2 76%"}));
}

TEST_F(Browser, TheCollisionCheckSeesACollision) {
  EXPECT_EQ(in_report_of(ladders(), R"(
      const [label] = probe.all(".label");
      label.after(label.cloneNode(true));
      return probe.collisions().length;)",
                         "svg"),
            1);
}

TEST_F(Browser, HostileNamesStayText) {
  const std::string name = "</script><!--<img src=x>&\"'{}]]>\\";
  gpubench::Run run = ladders();
  run.devices[0].name = name + "\x01\uFFFF";
  run.devices[0].roofs.bandwidth_gbps[name] = 5000;
  run.environment[name] = name;
  for (Record& record : run.records) {
    record.problem = name + record.problem;
    record.variant = name + record.variant;
    record.shape[0].name = name;
    record.reason = name;
    for (Binding& knob : record.knobs) knob.name += name;
  }
  const std::string steps = R"(return [document.querySelectorAll("img, parsererror").length,
      probe.texts(".title")[0].split("matmul")[0], )";
  EXPECT_EQ(in_report_of(run, steps + R"(probe.column("reason")[0]];)"), Json({0, name, name}));
  EXPECT_EQ(in_report_of(run, steps + "];", "svg"), Json({0, name}));
}

TEST_F(Browser, ShowsAnotherToolsFile) {
  write("gbench.json", R"({"benchmarks": [
      {"name": "sort/8", "real_time": 2, "time_unit": "us"},
      {"name": "sort/64", "real_time": 30, "time_unit": "us"}]})");
  EXPECT_EQ(
      in_report("gbench.json", R"(return [probe.texts("nav a"), probe.column("time")];)"),
      Json::parse(R"([["Rate against size", "Records", "Environment"], ["2.00 us", "30.00 us"]])"));
}

TEST_F(Browser, ALargeRunIsDrawnAPartAtATime) {
  std::vector<Record> records;
  for (std::int64_t i = 0; i < 1000; ++i)
    records.push_back(matmul("tiled", 1000, 1000.0 + i, {{"A", i}}));
  EXPECT_EQ(in_report_of(run_with_roofs(records), R"(
      probe.click("th button", "time");
      const first = probe.column("knobs");
      probe.click("#records .more", "Show more");
      return [first[0], first.length, probe.column("knobs").length];)"),
            Json({"A=999", 40, 160}));
}

}  // namespace
}  // namespace gpubench
