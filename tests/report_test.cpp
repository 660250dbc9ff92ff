#include "render/terminal_plot.hpp"
#include "report_runs.hpp"

namespace gpubench {
namespace {

class Report : public Runs {
 protected:
  std::string picture_of(const std::vector<gpubench::Run>& runs) {
    std::string files;
    for (const gpubench::Run& run : runs) {
      const std::string name = std::to_string(&run - runs.data()) + ".json";
      save(name, run);
      files += name + ' ';
    }
    const Outcome outcome = gpubench("report " + files + "--out new/folder/r.svg");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_file(path("new/folder/r.svg"));
  }
};

TEST_F(Report, NamesTheRoofsInUseTheRidgeAndEachVariantsBest) {
  EXPECT_THAT(picture_of({ladders()}),
              AllOf(HasSubstr(">DRAM: 3.00 TB/s<"), HasSubstr(">L2: 9.00 TB/s<"),
                    HasSubstr(">FP32: 60.0 TFLOP/s<"), HasSubstr(">ridge: 20.0 FLOP/byte<"),
                    HasSubstr(">tiled 40%<"), HasSubstr("intensity, algorithmic (FLOP/byte)"),
                    Not(HasSubstr("FP64")), Not(HasSubstr("broken")), Not(HasSubstr("<script"))));
}

TEST_F(Report, ProblemsWithoutFlopsAreBarsAgainstDram) {
  EXPECT_THAT(picture_of({run_with_roofs({transpose("padded", 2000, 2700)})}),
              AllOf(HasSubstr(">2.70 TB/s<"), HasSubstr(">90.0% of roof<"),
                    HasSubstr(">DRAM: 3.00 TB/s<"), Not(HasSubstr("FLOP/byte"))));
}

TEST_F(Report, ASplitVariantGetsItsShareOfTheRoof) {
  Record split = matmul("split", 2000, 80000);
  split.roofline = {.compute_roof = "tf32_tensor", .products = 3};
  place_on_roofline(split, gpu_with_roofs());
  EXPECT_THAT(picture_of({run_with_roofs({split})}),
              AllOf(HasSubstr(">TF32 tensor/3: 160 TFLOP/s<"), HasSubstr(">split 50%<")));
}

TEST_F(Report, CountersPlaceAProblemThatHasNoFlopFormula) {
  EXPECT_THAT(picture_of({run_with_roofs({with_counters(transpose("padded", 2000, 2700))})}),
              AllOf(HasSubstr("intensity, measured (FLOP/byte)"), HasSubstr(">measured at L2<"),
                    HasSubstr(">padded 25% of L1<"), HasSubstr(">L1 and shared: 30.0 TB/s<"),
                    HasSubstr(">FP32: 60.0 TFLOP/s<"), HasSubstr(">2.70 TB/s<")));
}

TEST_F(Report, TheLastRunOfACaseIsDrawnEvenIfItIsSlower) {
  EXPECT_THAT(
      picture_of({ladders(), run_with_roofs({matmul("vendor", 2000, 30000)})}),
      AllOf(HasSubstr(">vendor 50%<"), Not(HasSubstr("vendor 80%")), HasSubstr(">naive 1%<")));
}

TEST_F(Report, OtherDevicesAndRegimesGetChartsOfTheirOwn) {
  gpubench::Run other = run_with_roofs({matmul("vendor", 2000, 30000)});
  other.devices[0].name = "A100";
  gpubench::Run warm = run_with_roofs({matmul("vendor", 2000, 54000)});
  warm.records[0].cache = CacheState::warm;
  EXPECT_THAT(
      picture_of({ladders(), other, warm}),
      AllOf(HasSubstr(">matmul on A100<"), HasSubstr("warm cache, burst load<"),
            HasSubstr(">vendor 50%<"), HasSubstr(">vendor 80%<"), HasSubstr(">vendor 90%<")));
}

TEST_F(Report, DrawsARealRunThatHasNoRoofs) {
  run("--suite matmul --device cpu --variant tiled --set m=64 --set n=64 --set k=64");
  ASSERT_EQ(gpubench("report run.json --out r.svg").exit_code, 0);
  EXPECT_THAT(read_file(path("r.svg")),
              AllOf(HasSubstr(">tiled<"), HasSubstr("No compute roof was measured")));
}

TEST_F(Report, AbsurdNumbersDoNotReachThePicture) {
  gpubench::Run run = ladders();
  run.records[0].gflops = 1e308;
  run.records[5].roofline.intensity = -1;
  run.devices[0].roofs.bandwidth_gbps["l2"] = 0;
  EXPECT_THAT(picture_of({run}), AllOf(HasSubstr(">vendor 80%<"), Not(HasSubstr("L2")),
                                       Not(ContainsRegex("[0-9]{5}\\.[0-9]|\\bnan\\b|\\binf\\b"))));
}

TEST_F(Report, APictureOfTimesAloneIsRefusedWithItsRemedy) {
  save("a.json", run_of({timed("plain", 10)}));
  EXPECT_THAT(refusal_of("report a.json --out r.svg"),
              AllOf(HasSubstr("nothing to draw"), HasSubstr("FILE.html")));
  EXPECT_FALSE(fs::exists(path("r.svg")));
  EXPECT_EQ(gpubench("report a.json --out r.html").exit_code, 0);
}

TEST_F(Report, ReplacesAReportAndNothingElse) {
  save("a.json", ladders());
  save("run.html", ladders());
  write("drawing.svg", "<svg/>");
  fs::create_symlink("a.json", path("link.svg"));
  fs::create_directory(path("folder.svg"));
  const std::string run_text = read_file(path("a.json"));

  EXPECT_THAT(refusal_of("report a.json --out a.json"), HasSubstr("FILE.html"));
  for (const std::string out : {"run.html", "drawing.svg", "link.svg"})
    EXPECT_THAT(refusal_of("report a.json --out " + out), HasSubstr("other than a report"));
  EXPECT_THAT(refusal_of("report a.json --out folder.svg"), HasSubstr("not a plain file"));
  EXPECT_THAT(refusal_of("report a.json --out a.json/r.svg"), HasSubstr("give --out another"));
  EXPECT_EQ(read_file(path("a.json")), run_text);
  EXPECT_EQ(read_file(path("run.html")), run_text);
  EXPECT_EQ(read_file(path("drawing.svg")), "<svg/>");

  EXPECT_EQ(shell("gpubench report a.json --out r.html && cp r.html first &&"
                  "gpubench report a.json --out r.html && cmp r.html first")
                .exit_code,
            0);
}

TEST_F(Report, SaysThatARunIsUnfinishedAndRefusesOneCutShort) {
  gpubench::Run run = ladders();
  run.complete = false;
  save("a.json", run);
  EXPECT_THAT(gpubench("report a.json --out r.html").err, HasSubstr("a.json is unfinished"));
  EXPECT_THAT(read_file(path("r.html")), HasSubstr("Not every case had run in a.json"));
  write("a.json", read_file(path("a.json")).substr(0, 2000));
  EXPECT_THAT(refusal_of("report a.json --out r.html"), HasSubstr("cut short"));
}

TEST(TerminalRoofline, NamesEverySlopeHoweverCloseTheyLie) {
  DeviceInfo cpu;
  cpu.roofs = {{{"dram", 122}, {"l1", 1149}, {"l2", 286}, {"l3", 260}}, {{"fp32", 561}}};
  for (const auto& records : {std::vector<Record>(), {matmul("naive", 1000, 2)}}) {
    EXPECT_THAT(terminal_roofline(cpu, records),
                AllOf(HasSubstr("dram"), HasSubstr("l1"), HasSubstr("l2"), HasSubstr("l3")));
  }
}

TEST(TerminalRoofline, DrawsAPointForEachLevelOfMemory) {
  EXPECT_THAT(
      terminal_roofline(gpu_with_roofs(), std::vector{with_counters(matmul("naive", 4000, 600))}),
      AllOf(ContainsRegex("│[^\n]*A1 +A2 +Ad +A\n"), HasSubstr("algorithmic and measured")));
}

TEST(TerminalRoofline, TinyCasesAreDrawnOnlyIfThereAreNoOthers) {
  const Record tiny = matmul("naive", 1, 0.001);
  const Record large = matmul("naive", 1000, 600);
  const auto plot = [](const std::vector<Record>& records) {
    return terminal_roofline(gpu_with_roofs(), records);
  };
  EXPECT_EQ(plot({tiny, large}), plot({large}));
  EXPECT_THAT(plot({tiny}), HasSubstr("A naive"));
}

}  // namespace
}  // namespace gpubench
